#include "table/refused.h"

#include <SQLiteCpp/Exception.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <system_error>

namespace fray::table {

Problem current_problem() {
  try {
    throw;
  } catch (const Refused& refused) {
    return refused.problem;
  } catch (const InputError& error) {
    return {Code::bad_input, error.what(), error.faults()};
  } catch (const SQLite::Exception& error) {
    const bool full = error.getErrorCode() == SQLITE_FULL;
    return {
        Code::storage,
        fmt::format("Fray cannot save: {}. That was not done, and all before it is safe. {}",
                    full ? "the disk is full" : error.getErrorStr(),
                    full ? "Free some space and try again." : "Check the disk's space and the data folder.")};
  } catch (const std::system_error& error) {
    return {Code::storage, fmt::format("Fray {}.", error.what())};
  } catch (const std::exception& error) {
    // Its words might name something secret, so they go only to the terminal.
    fmt::print(stderr, "fray: {}\n", error.what());
    return {Code::internal, "Fray has a fault here, and changed nothing. Its terminal says more."};
  }
}

}  // namespace fray::table
