#pragma once
#include <eh.h>
#include <vcruntime.h>

namespace std {
class exception {
 public:
  exception() noexcept;
  explicit exception(const char*, int = 0) noexcept;
  exception(const exception&) noexcept;
  exception& operator=(const exception&) noexcept;
  virtual ~exception() noexcept;
  virtual const char* what() const;
};
class bad_exception : public exception {};
class bad_alloc : public exception {};
class bad_array_new_length : public bad_alloc {};
}  // namespace std
