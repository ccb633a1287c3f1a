#include "server/keeper.h"

#include <fmt/chrono.h>

#include <utility>

namespace fray::server {
namespace {

constexpr int ticks_between_backups = 60 * 60;

std::function<void()> chore(std::string_view name, std::function<void()> work) {
  return [name, work = std::move(work)] {
    try {
      work();
    } catch (const std::exception& error) {
      fmt::print(stderr, "fray: cannot {}: {}\n", name, error.what());
    }
  };
}

}  // namespace

Keeper::Keeper(table::DataFolder& folder, Network& network)
    : folder_(folder), network_(network), for_checkpoints_(folder.file()) {}

std::int64_t Keeper::changes() { return folder_.database().number("SELECT total_changes()"); }

void Keeper::when_safe(std::function<void()> delivery) {
  waiting_.push_back(std::move(delivery));
  if (syncing_.empty()) deliver_or_sync();
}

void Keeper::deliver_or_sync() {
  const std::int64_t committed = changes();
  if (committed == synced_) {
    for (const auto& delivery : std::exchange(waiting_, {})) delivery();
    return;
  }
  syncing_ = std::exchange(waiting_, {});
  syncer_.add([this, committed] {
    try {
      folder_.sync();
    } catch (...) {
      // Nothing can be promised of this disk any more, so the server stops without acknowledging.
      return network_.post([error = std::current_exception()] { std::rethrow_exception(error); });
    }
    network_.post([this, committed] {
      synced_ = committed;
      for (const auto& delivery : std::exchange(syncing_, {})) delivery();
      if (!waiting_.empty() && syncing_.empty()) deliver_or_sync();
    });
  });
}

void Keeper::tick() {
  const std::int64_t committed = changes();
  if (std::exchange(checkpointed_, committed) != committed) {
    // The log starts over only if nothing is left in it, so a short second pass takes what came in the first.
    chores_.add(chore("checkpoint", [this] {
      for (int pass = 0; pass < 3; ++pass) for_checkpoints_.run("PRAGMA wal_checkpoint(PASSIVE)");
    }));
  }
  if (--ticks_to_backup_ > 0 || committed == backed_up_) return;
  // An empty store must never take the place of the day's backup.
  if (folder_.database().number("SELECT count(*) FROM campaigns") == 0) return;
  ticks_to_backup_ = ticks_between_backups;
  backed_up_ = committed;
  const std::string name = fmt::format("day-{:%F}", fmt::localtime(std::time(nullptr)));
  chores_.add(chore("back up", [this, name] { folder_.back_up(name); }));
}

}  // namespace fray::server
