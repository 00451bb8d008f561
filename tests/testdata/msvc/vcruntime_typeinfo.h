#pragma once
#include <vcruntime_exception.h>

class type_info {
 public:
  virtual ~type_info() noexcept;
  size_t hash_code() const noexcept;
  bool operator==(const type_info&) const noexcept;
  bool operator!=(const type_info&) const noexcept;
  bool before(const type_info&) const noexcept;
  const char* name() const noexcept;
  const char* raw_name() const noexcept;
};

namespace std {
using ::type_info;
class bad_cast : public exception {
 public:
  static bad_cast __construct_from_string_literal(const char*) noexcept;
};
class bad_typeid : public exception {};
class __non_rtti_object : public bad_typeid {};
}  // namespace std
