#pragma once

#include "table/commands.h"
#include "table/database.h"
#include "table/records.h"

namespace fray::table {

// Whom a key belongs to. An invitation has no seat.
struct Keyholder {
  std::string campaign;
  std::optional<std::string> seat;
};

// What is stored of the whole server.
class ServerStore {
 public:
  explicit ServerStore(Database& database) : database_(database) {}

  std::string setting(std::string_view name);
  void set(std::string_view name, std::string_view value);
  std::vector<CampaignCard> campaigns();
  std::optional<Keyholder> holder_of(std::string_view key);

 private:
  Database& database_;
};

// What is stored of one campaign. Actions are numbered from 1, and those past the head are undone.
class Store {
 public:
  Store(Database& database, std::string campaign) : database_(database), campaign_(std::move(campaign)) {}

  Database& database() { return database_; }
  const std::string& campaign() const { return campaign_; }

  void create(std::string_view game);
  void destroy();
  // Empty if there is no such campaign.
  std::string game();
  void rename(std::string_view name);

  std::string invite();
  void renew_invite();
  // The seat's old key stops working.
  std::string new_key(std::string_view seat);
  void remove_key(std::string_view seat);

  void each_document(const std::function<void(const Change&)>& visit);
  void write(const Change& change);

  std::int64_t head();
  void set_head(std::int64_t number);
  std::optional<Action> action(std::int64_t number);
  std::optional<Named> action_name(std::int64_t number);
  // 0 if there is none.
  std::int64_t number_of_action(std::string_view id);
  void put_action(std::int64_t number, const Action& action);
  void drop_actions_after(std::int64_t number);

  void add_line(const StoredLine& line);
  std::optional<StoredLine> line(std::string_view id);
  // Out of the log, in order.
  std::vector<StoredLine> take_lines_of(const std::string& action);
  // From the newest, or from before a line, for as long as `visit` gives true.
  void lines_backward(std::string_view before, const std::function<bool(const StoredLine&)>& visit);
  void each_line(const std::function<void(StoredLine)>& visit);

  std::optional<Receipt> receipt(std::string_view seat, std::string_view command);
  void put_receipt(std::string_view seat, std::string_view command, const Receipt& receipt);

  // Empty if there is none.
  std::string image(std::string_view id);
  void put_image(const Image& image);
  void each_image(const std::function<void(Image)>& visit);
  std::int64_t image_bytes();
  std::int64_t image_bytes_of(std::string_view seat);

 private:
  Database& database_;
  std::string campaign_;
};

}  // namespace fray::table
