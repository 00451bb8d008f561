static __device__ int secret = 2;
template <class T>
__global__ void reveal(T* out) {
  *out = secret;
}

void reveal_other(int* out) { reveal<<<1, 1>>>(out); }
