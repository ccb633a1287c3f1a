#include "cli/command.h"

namespace fray::cli {

std::unique_ptr<Command> roll_command();
std::unique_ptr<Command> odds_command();
std::unique_ptr<Command> rules_command();
std::unique_ptr<Command> new_command();
std::unique_ptr<Command> check_command();
std::unique_ptr<Command> sheet_command();
std::unique_ptr<Command> fight_command();
std::unique_ptr<Command> sim_command();
std::unique_ptr<Command> solve_command();
std::unique_ptr<Command> sweep_command();

std::vector<std::unique_ptr<Command>> all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  commands.push_back(roll_command());
  commands.push_back(odds_command());
  commands.push_back(rules_command());
  commands.push_back(new_command());
  commands.push_back(check_command());
  commands.push_back(sheet_command());
  commands.push_back(fight_command());
  commands.push_back(sim_command());
  commands.push_back(solve_command());
  commands.push_back(sweep_command());
  return commands;
}

}  // namespace fray::cli
