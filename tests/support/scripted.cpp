#include "support/scripted.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

namespace fray::test {

Encounter encounter_of(const GameModule& game, std::string_view toml, Severity refused) {
  static std::map<std::string, std::shared_ptr<const Game>> loaded;
  const Node document = parse_toml(toml, "test.toml");
  Node setup;
  for (const char* key : {"options", "without"}) {
    if (const Node* value = document.find(key)) setup.set(key, *value);
  }
  auto& rules = loaded[game.id + to_toml(setup)];
  if (!rules) rules = game_for(game, setup);
  return read_encounter(*rules, document, refused);
}

Scripted::Scripted(const GameModule& game, std::string_view toml) : scene(encounter_of(game, toml).scene) {}

Scripted::~Scripted() {
  if (std::uncaught_exceptions() > 0) return;
  EXPECT_TRUE(faces_.empty() && choices_.empty() && forced_.empty())
      << faces_.size() << " faces, " << choices_.size() << " choices and " << forced_.size()
      << " forced results were not used:\n"
      << log();
}

Scripted& Scripted::dice(const std::vector<int>& faces) {
  faces_.insert(faces_.end(), faces.begin(), faces.end());
  return *this;
}

Scripted& Scripted::choose(std::string option) {
  choices_.push_back(std::move(option));
  return *this;
}

Scripted& Scripted::force(int fighter, std::string purpose, int result) {
  forced_.push_back({{fighter, std::move(purpose)}, {.result = result}});
  return *this;
}

std::optional<Answer> Scripted::respond(const Question& question) {
  if (question.is_choice()) {
    if (choices_.empty()) return Answer{.result = question.suggested};
    const auto option = std::ranges::find(question.options, fold(choices_.front()), fold);
    choices_.pop_front();
    return Answer{.result = static_cast<int>(option - question.options.begin())};
  }
  if (std::ssize(faces_) < question.dice.count) return std::nullopt;
  Answer answer{.faces = {faces_.begin(), faces_.begin() + question.dice.count}};
  faces_.erase(faces_.begin(), faces_.begin() + question.dice.count);
  return answer;
}

void Scripted::make(const Move& move) {
  Transcript made =
      transcribe(*scene, move, forced_, [&](const Question& question) { return respond(question); });
  events.insert(events.end(), made.events.begin(), made.events.end());
  if (const auto& open = made.open) {
    throw std::runtime_error(fmt::format(
        "The script has no fitting answer for fighter {}'s {} ({}d{} {}):\n{}", open->key.fighter,
        open->key.purpose, open->dice.count, open->dice.sides, fmt::join(open->options, ", "), log()));
  }
  std::erase_if(forced_, [&](const Reply& reply) { return std::ranges::count(made.replies, reply) > 0; });
  scene = std::move(made.after);
  EXPECT_EQ(scene->broken_invariants(), std::vector<std::string>()) << log();
}

void Scripted::step() { make(&Scene::step); }

void Scripted::run() {
  while (!scene->over() && scene->awaited().empty()) step();
}

void Scripted::act(int fighter, const Picks& picks) {
  EXPECT_EQ(refusal(fighter, picks), "") << log();
  overrule(fighter, picks);
}

void Scripted::overrule(int fighter, const Picks& picks) {
  if (!scene->draft(fighter, picks).overridable()) throw std::runtime_error(refusal(fighter, picks));
  make([&](Scene& copy, Context& context) { copy.act(fighter, picks, context); });
  if (scene->round() > 0) run();
}

void Scripted::join(std::string_view fighter_toml) {
  const Node document = parse_toml(fighter_toml, "latecomer.toml");
  Reading reading;
  scene->join(reading.open(document));
  refuse_faults(reading.finish());
}

std::string Scripted::refusal(int fighter, const Picks& picks) const {
  const Draft draft = scene->draft(fighter, picks);
  std::string reasons;
  for (const Refusal& each : draft.refusals()) reasons += each.reason + "\n";
  return reasons;
}

namespace {

template <class Labelled>
int value_of(const std::vector<Labelled>& all, std::string_view label) {
  for (const Labelled& each : all) {
    if (fold(each.label) == fold(label)) return each.value;
  }
  throw std::runtime_error(fmt::format("The view has no {}.", label));
}

}  // namespace

int Scripted::gauge(int fighter, std::string_view label) const {
  return value_of(scene->view(fighter).gauges, label);
}

int Scripted::stat(int fighter, std::string_view label) const {
  return value_of(scene->view(fighter).stats, label);
}

bool Scripted::has(int fighter, std::string_view condition_id) const {
  return std::ranges::count(scene->view(fighter).conditions, condition_id, &Mention::id) > 0;
}

std::string Scripted::log() const { return fmt::format("{}\n", fmt::join(to_lines(events, *scene), "\n")); }

}  // namespace fray::test
