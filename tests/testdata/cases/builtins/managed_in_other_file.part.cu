__managed__ int shared = 20;
