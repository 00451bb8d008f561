#include "small_unions.h"

#define DEFINE(T) DEFINE_FOR(Cpp, T)
EACH_UNION(DEFINE)

const char* lostFromCpp() {
#define CALL(T) \
  if (!crossesWhole<Cuda, T>()) return #T;
  EACH_UNION(CALL)
  return nullptr;
}
