#include "engine/draft.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace fray {
namespace {

constexpr std::size_t longest_text = 20'000;

std::optional<int> to_number(std::string_view digits) {
  int number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
  return number;
}

std::optional<Square> to_square(std::string_view typed) {
  const auto comma = typed.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const auto x = to_number(typed.substr(0, comma));
  const auto y = to_number(typed.substr(comma + 1));
  const auto on_the_map = [](std::optional<int> at) {
    return at && *at >= -Square::farthest && *at <= Square::farthest;
  };
  if (!on_the_map(x) || !on_the_map(y)) return std::nullopt;
  return Square{static_cast<std::int16_t>(*x), static_cast<std::int16_t>(*y)};
}

}  // namespace

DraftField& Draft::add(std::string key, std::string label, FieldKind kind, Pick suggested) {
  DraftField& field = fields_.emplace_back(DraftField{.key = std::move(key),
                                                      .label = std::move(label),
                                                      .kind = kind,
                                                      .group = group_,
                                                      .value = std::move(suggested)});
  const auto picked = picks_.find(field.key);
  if (picked == picks_.end()) return field;
  if (picked->second.index() == field.value.index()) {
    field.value = picked->second;
  } else {
    constexpr std::array shapes{"Give a whole number.", "Give one text.", "Give a list of ids."};
    misread(field, shapes.at(field.value.index()));
  }
  return field;
}

void Draft::misread(const DraftField& field, const std::string& cure) {
  refuse({"bad-pick", fmt::format("That is no value for {}. {}", field.label, cure), field.key, false});
}

// The refusal names no other choice, since a seat may not be allowed to see them all.
int Draft::index_of(const DraftField& field, const std::string& id) {
  const auto found = std::ranges::find(field.choices, id, &Choice::id);
  if (found == field.choices.end()) {
    misread(field, "Take one of its choices.");
    return -1;
  }
  if (!found->closed.empty())
    refuse({"closed", fmt::format("{}: {}", found->label, found->closed), field.key});
  return static_cast<int>(found - field.choices.begin());
}

int Draft::choose(FieldKind kind, std::string key, std::string label, std::vector<Choice> choices,
                  int suggested) {
  DraftField& field = add(std::move(key), std::move(label), kind, choices.at(suggested).id);
  field.choices = std::move(choices);
  const int index = index_of(field, std::get<std::string>(field.value));
  if (index >= 0) return index;
  field.value = field.choices[suggested].id;
  return suggested;
}

int Draft::pick(std::string key, std::string label, std::vector<Choice> choices, int suggested) {
  return choose(FieldKind::pick, std::move(key), std::move(label), std::move(choices), suggested);
}

std::vector<int> Draft::picks(std::string key, std::string label, std::vector<Choice> choices, int most,
                              const std::vector<int>& suggested) {
  std::vector<std::string> ids;
  ids.reserve(suggested.size());
  for (const int index : suggested) ids.push_back(choices.at(index).id);
  DraftField& field = add(std::move(key), std::move(label), FieldKind::picks, std::move(ids));
  field.choices = std::move(choices);
  field.most = most;
  std::vector<int> indices;
  for (const std::string& id : std::get<std::vector<std::string>>(field.value)) {
    const int index = index_of(field, id);
    if (index < 0) break;
    if (std::ranges::count(indices, index) == 0) indices.push_back(index);
  }
  if (std::ssize(indices) > most) {
    refuse({"too-many", fmt::format("{}: take at most {}.", field.label, most), field.key});
  }
  return indices;
}

bool Draft::toggle(std::string key, std::string label, bool suggested, std::string closed) {
  std::vector<Choice> choices{{.id = "no", .label = "No"},
                              {.id = "yes", .label = "Yes", .closed = std::move(closed)}};
  return pick(std::move(key), std::move(label), std::move(choices), suggested ? 1 : 0) == 1;
}

int Draft::target(std::string key, std::string label, std::vector<Choice> choices, int suggested) {
  for (Choice& choice : choices) choice.id = std::to_string(choice.fighter);
  auto first = std::ranges::find(choices, suggested, &Choice::fighter);
  if (first == choices.end()) first = std::ranges::find(choices, "", &Choice::closed);
  const int start = first == choices.end() ? 0 : static_cast<int>(first - choices.begin());
  const int index = choose(FieldKind::target, std::move(key), std::move(label), std::move(choices), start);
  return fields_.back().choices[index].fighter;
}

int Draft::bounded(FieldKind kind, std::string key, std::string label, int least, int most, int suggested) {
  most = std::max(least, most);
  DraftField& field = add(std::move(key), std::move(label), kind, std::clamp(suggested, least, most));
  field.least = least;
  field.most = most;
  int& value = std::get<int>(field.value);
  if (value < least || value > most) misread(field, fmt::format("Give {} to {}.", least, most));
  return value = std::clamp(value, least, most);
}

int Draft::number(std::string key, std::string label, int least, int most, int suggested) {
  return bounded(FieldKind::number, std::move(key), std::move(label), least, most, suggested);
}

int Draft::split(std::string key, std::string label, int& left, int suggested) {
  const int share = bounded(FieldKind::split, std::move(key), std::move(label), 0, left, suggested);
  left -= share;
  return share;
}

Square Draft::square(std::string key, std::string label, Square suggested, int reach) {
  DraftField& field = add(std::move(key), std::move(label), FieldKind::square,
                          fmt::format("{},{}", suggested.x, suggested.y));
  field.most = reach;
  const auto square = to_square(std::get<std::string>(field.value));
  if (!square) misread(field, "Give a square as x,y.");
  return square.value_or(suggested);
}

std::string Draft::text(std::string key, std::string label, std::string suggested) {
  const DraftField& field = add(std::move(key), std::move(label), FieldKind::text, std::move(suggested));
  const auto& typed = std::get<std::string>(field.value);
  if (typed.size() > longest_text) misread(field, fmt::format("Use at most {} bytes.", longest_text));
  return typed;
}

void Draft::close() {
  for (const auto& [key, value] : picks_) {
    if (std::ranges::find(fields_, key, &DraftField::key) != fields_.end()) continue;
    refuse({"unknown-field", fmt::format("There is no field {} here.", in_quotes(key)), key, false});
  }
}

bool Draft::overridable() const { return std::ranges::all_of(refusals_, &Refusal::overridable); }

Picks Draft::values() const {
  Picks all;
  for (const DraftField& field : fields_) all[field.key] = field.value;
  return all;
}

Pick read_pick(const DraftField& field, std::string_view typed) {
  const auto id_for = [&](std::string_view word) {
    const std::string folded = fold(word);
    const auto found = std::ranges::find_if(field.choices, [&](const Choice& choice) {
      return choice.id == folded || fold(choice.label) == folded;
    });
    return found == field.choices.end() ? std::string(word) : found->id;
  };
  if (field.kind == FieldKind::number || field.kind == FieldKind::split) {
    if (const auto number = to_number(typed)) return *number;
  }
  if (field.kind != FieldKind::picks) return id_for(typed);
  std::vector<std::string> ids;
  while (!typed.empty()) {
    const auto comma = std::min(typed.find(','), typed.size());
    ids.push_back(id_for(typed.substr(0, comma)));
    typed.remove_prefix(std::min(comma + 1, typed.size()));
  }
  return ids;
}

namespace {

std::vector<std::string> open_ids(const DraftField& field) {
  std::vector<std::string> ids;
  for (const Choice& choice : field.choices) {
    if (choice.closed.empty()) ids.push_back(choice.id);
  }
  return ids;
}

Pick random_value(const DraftField& field, dice::Generator& generator) {
  const auto between = [&](int least, int most) { return least - 1 + generator.face(most - least + 1); };
  std::vector<std::string> ids = open_ids(field);
  const int open = static_cast<int>(ids.size());
  switch (field.kind) {
    case FieldKind::pick:
    case FieldKind::target: return open == 0 ? field.value : Pick(ids[between(0, open - 1)]);
    case FieldKind::number:
    case FieldKind::split: return between(field.least, field.most);
    case FieldKind::picks: {
      const int count = between(0, std::clamp(field.most, 0, open));
      for (int index = 0; index < count; ++index) std::swap(ids[index], ids[between(index, open - 1)]);
      ids.resize(count);
      return ids;
    }
    case FieldKind::square: {
      const Square from = to_square(std::get<std::string>(field.value)).value_or(Square());
      const int x = from.x + between(-field.most, field.most);
      const int y = from.y + between(-field.most, field.most);
      return fmt::format("{},{}", x, y);
    }
    case FieldKind::text: break;
  }
  return field.value;
}

}  // namespace

Picks random_picks(const Drafter& drafter, dice::Generator& generator, Picks fixed) {
  constexpr int tries = 4;
  Picks picks = std::move(fixed);
  Draft draft = drafter(picks);
  for (std::size_t index = 0; index < draft.fields().size(); ++index) {
    const std::string key = draft.fields()[index].key;
    if (picks.contains(key)) continue;
    for (int attempt = 0; attempt < tries; ++attempt) {
      const Pick& value = picks[key] = random_value(draft.fields()[index], generator);
      if (value == draft.fields()[index].value) break;
      Draft next = drafter(picks);
      if (next.legal()) {
        draft = std::move(next);
        break;
      }
      picks.erase(key);
    }
  }
  return draft.values();
}

}  // namespace fray
