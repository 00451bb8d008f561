// flags: small_unions.part.cpp
// A small union is passed and returned whole between code that Clang compiles and code that the host compiler does.
#include "../check.h"
#include "small_unions.h"

#define DEFINE(T) DEFINE_FOR(Cuda, T)
EACH_UNION(DEFINE)

int main() {
#define CALL(T) EXPECT((crossesWhole<Cpp, T>()));
  EACH_UNION(CALL)
  const char* lost = lostFromCpp();
  if (lost) std::puts(lost);
  EXPECT(!lost);
}
