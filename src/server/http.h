#pragma once

#include <functional>
#include <map>
#include <string>

namespace fray::server {

struct Request {
  std::string method;
  std::string target;  // The path and query, still encoded.
  std::string host;
  std::string origin;
  std::string authorization;
  std::string if_none_match;
  bool accepts_gzip = false;
  std::string body;
};

struct Response {
  int status = 200;
  std::string type = "application/json";
  std::string body;
  std::map<std::string, std::string> headers;
};

using Respond = std::function<void(Response)>;

// One end of a WebSocket. Neither call waits, and neither calls back.
class Socket {
 public:
  virtual ~Socket() = default;

  virtual void send(std::string message) = 0;
  // After what was sent.
  virtual void close() = 0;
};

}  // namespace fray::server
