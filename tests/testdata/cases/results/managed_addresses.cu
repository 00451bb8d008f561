// flags:
// Every variable that starts with a managed address gets it, in each thread and only once.
#include <thread>
#include "../check.h"

__managed__ int cells[4] = {7};
struct Pair {
  int count, *at;
};

int *global = cells + 1;
thread_local int *mine = cells;
namespace inner {
inline thread_local Pair pair = {2, &cells[2]};
}

int *&local() {
  static thread_local int *own = cells + 3;
  return own;
}

bool isFresh() { return mine == cells && inner::pair.count == 2 && inner::pair.at == cells + 2 && local() == cells + 3; }

int main() {
  EXPECT(global == cells + 1 && isFresh());
  mine = local() = nullptr;
  bool fresh = false;
  std::thread([&] { fresh = isFresh(); }).join();
  EXPECT(fresh && !mine && !local());
}
