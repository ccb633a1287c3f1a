#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace fray::server {

// A thread that does jobs in order. When it goes it finishes the one in hand and drops the rest.
class Worker {
 public:
  // A job must not throw.
  void add(std::function<void()> job);

 private:
  void work(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::deque<std::function<void()>> jobs_;
  std::jthread thread_{[this](const std::stop_token& stop) { work(stop); }};
};

}  // namespace fray::server
