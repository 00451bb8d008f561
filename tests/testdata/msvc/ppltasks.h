#pragma once
namespace Concurrency {
template <class Result>
struct task {
  void wait() const;
};
template <class Function>
task<void> create_task(Function);
}  // namespace Concurrency
