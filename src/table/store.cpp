#include "table/store.h"

#include <limits>

#include "table/codec.h"
#include "table/tokens.h"

namespace fray::table {
namespace {

using Row = Database::Row;

// No seat's id has a space.
constexpr std::string_view invitation = "the invitation";

template <class T>
std::optional<T> decode_any(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(decode<T>(text));
}

}  // namespace

std::string ServerStore::setting(std::string_view name) {
  return database_.text("SELECT value FROM settings WHERE name = ?", {name});
}

void ServerStore::set(std::string_view name, std::string_view value) {
  database_.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", {name, value});
}

std::vector<CampaignCard> ServerStore::campaigns() {
  std::vector<CampaignCard> cards;
  database_.query("SELECT id, name, game FROM campaigns ORDER BY rowid DESC", {}, [&](Row row) {
    cards.push_back({row.text(0), row.text(1), row.text(2)});
    return true;
  });
  return cards;
}

std::optional<Keyholder> ServerStore::holder_of(std::string_view key) {
  std::optional<Keyholder> holder;
  database_.query("SELECT campaign, seat FROM keys WHERE hash = ?", {hash_of_key(key)}, [&](Row row) {
    holder = {row.text(0), row.text(1)};
    if (holder->seat == invitation) holder->seat.reset();
    return false;
  });
  return holder;
}

void Store::create(std::string_view game) {
  database_.run("INSERT INTO campaigns (id, name, game) VALUES (?, '', ?)", {campaign_, game});
  renew_invite();
}

void Store::destroy() { database_.run("DELETE FROM campaigns WHERE id = ?", {campaign_}); }

std::string Store::game() { return database_.text("SELECT game FROM campaigns WHERE id = ?", {campaign_}); }

void Store::rename(std::string_view name) {
  database_.run("UPDATE campaigns SET name = ?1 WHERE id = ?2 AND name != ?1", {name, campaign_});
}

std::string Store::invite() {
  return database_.text("SELECT invite FROM campaigns WHERE id = ?", {campaign_});
}

void Store::renew_invite() {
  database_.run("UPDATE campaigns SET invite = ? WHERE id = ?", {new_key(invitation), campaign_});
}

std::string Store::new_key(std::string_view seat) {
  std::string key = random_key();
  database_.run("INSERT OR REPLACE INTO keys VALUES (?, ?, ?)", {campaign_, seat, hash_of_key(key)});
  return key;
}

void Store::remove_key(std::string_view seat) {
  database_.run("DELETE FROM keys WHERE campaign = ? AND seat = ?", {campaign_, seat});
}

void Store::each_document(const std::function<void(const Change&)>& visit) {
  database_.query("SELECT key, body FROM documents WHERE campaign = ? ORDER BY key", {campaign_},
                  [&](Row row) {
                    visit({.key = row.text(0), .after = row.text(1)});
                    return true;
                  });
}

void Store::write(const Change& change) {
  if (!change.after) {
    return database_.run("DELETE FROM documents WHERE campaign = ? AND key = ?", {campaign_, change.key});
  }
  database_.run("INSERT INTO documents VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET body = ?3",
                {campaign_, change.key, *change.after});
}

std::int64_t Store::head() {
  return database_.number("SELECT head FROM campaigns WHERE id = ?", {campaign_});
}

void Store::set_head(std::int64_t number) {
  database_.run("UPDATE campaigns SET head = ? WHERE id = ?", {number, campaign_});
}

std::optional<Action> Store::action(std::int64_t number) {
  return decode_any<Action>(
      database_.text("SELECT body FROM actions WHERE campaign = ? AND number = ?", {campaign_, number}));
}

std::optional<Named> Store::action_name(std::int64_t number) {
  std::optional<Named> name;
  database_.query("SELECT id, summary FROM actions WHERE campaign = ? AND number = ?", {campaign_, number},
                  [&](Row row) {
                    name = {row.text(0), row.text(1)};
                    return false;
                  });
  return name;
}

std::int64_t Store::number_of_action(std::string_view id) {
  return database_.number("SELECT number FROM actions WHERE campaign = ? AND id = ?", {campaign_, id});
}

void Store::put_action(std::int64_t number, const Action& action) {
  database_.run("INSERT OR REPLACE INTO actions VALUES (?, ?, ?, ?, ?)",
                {campaign_, number, action.card.id, action.card.summary, encode(action)});
}

void Store::drop_actions_after(std::int64_t number) {
  database_.run("DELETE FROM actions WHERE campaign = ? AND number > ?", {campaign_, number});
}

void Store::add_line(const StoredLine& line) {
  database_.run("INSERT OR REPLACE INTO lines (campaign, id, body) VALUES (?, ?, ?)",
                {campaign_, line.line.id, encode(line)});
}

std::optional<StoredLine> Store::line(std::string_view id) {
  return decode_any<StoredLine>(
      database_.text("SELECT body FROM lines WHERE campaign = ? AND id = ?", {campaign_, id}));
}

// A line's id is its action's, a dot and more. "+number" keeps SQLite from walking the whole log in order.
std::vector<StoredLine> Store::take_lines_of(const std::string& action) {
  std::vector<StoredLine> lines;
  database_.query(
      "SELECT body FROM lines WHERE campaign = ?1 AND id > ?2 || '.' AND id < ?2 || '/' ORDER BY +number",
      {campaign_, action}, [&](Row row) {
        lines.push_back(decode<StoredLine>(row.text(0)));
        return true;
      });
  database_.run("DELETE FROM lines WHERE campaign = ?1 AND id > ?2 || '.' AND id < ?2 || '/'",
                {campaign_, action});
  return lines;
}

void Store::lines_backward(std::string_view before, const std::function<bool(const StoredLine&)>& visit) {
  const std::int64_t end =
      before.empty()
          ? std::numeric_limits<std::int64_t>::max()
          : database_.number("SELECT number FROM lines WHERE campaign = ? AND id = ?", {campaign_, before});
  database_.query("SELECT body FROM lines WHERE campaign = ? AND number < ? ORDER BY number DESC",
                  {campaign_, end}, [&](Row row) { return visit(decode<StoredLine>(row.text(0))); });
}

void Store::each_line(const std::function<void(StoredLine)>& visit) {
  database_.query("SELECT body FROM lines WHERE campaign = ? ORDER BY number", {campaign_}, [&](Row row) {
    visit(decode<StoredLine>(row.text(0)));
    return true;
  });
}

std::optional<Receipt> Store::receipt(std::string_view seat, std::string_view command) {
  return decode_any<Receipt>(database_.text(
      "SELECT body FROM receipts WHERE campaign = ? AND seat = ? AND id = ?", {campaign_, seat, command}));
}

void Store::put_receipt(std::string_view seat, std::string_view command, const Receipt& receipt) {
  database_.run("INSERT INTO receipts VALUES (?, ?, ?, ?)", {campaign_, seat, command, encode(receipt)});
}

std::string Store::image(std::string_view id) {
  return database_.text("SELECT bytes FROM images WHERE campaign = ? AND id = ?", {campaign_, id});
}

void Store::put_image(const Image& image) {
  database_.run("INSERT OR REPLACE INTO images VALUES (?, ?, ?, ?)",
                {campaign_, image.id, image.seat, Database::Bytes{image.bytes}});
}

void Store::each_image(const std::function<void(Image)>& visit) {
  database_.query("SELECT id, seat, bytes FROM images WHERE campaign = ? ORDER BY id", {campaign_},
                  [&](Row row) {
                    visit({row.text(0), row.text(1), row.text(2)});
                    return true;
                  });
}

std::int64_t Store::image_bytes() {
  return database_.number("SELECT sum(length(bytes)) FROM images WHERE campaign = ?", {campaign_});
}

std::int64_t Store::image_bytes_of(std::string_view seat) {
  return database_.number("SELECT sum(length(bytes)) FROM images WHERE campaign = ? AND seat = ?",
                          {campaign_, seat});
}

}  // namespace fray::table
