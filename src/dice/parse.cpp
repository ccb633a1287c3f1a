#include <fmt/format.h>
#include <strings.h>

#include <charconv>

#include "dice/bounds.h"
#include "dice/grammar.h"

namespace fray::dice {
namespace {

namespace peg = tao::pegtl;
using grammar::Lack;
using Input = peg::memory_input<peg::tracking_mode::lazy, peg::eol::lf, const char*>;

constexpr std::size_t most_bytes = 1'000'000;
// A rolled explosion has no end, so its bounds are judged as if it stopped here.
constexpr int checked_explode_depth = 100;

// The length of the start of `text` that Rule matches.
template <class Rule>
std::optional<std::size_t> match(std::string_view text) {
  Input input(text.data(), text.size(), "");
  if (!peg::parse<Rule>(input)) return std::nullopt;
  return input.current() - text.data();
}

struct Builder {
  Expression& built;
  std::string_view text;
  std::optional<std::span<const std::string_view>> names;  // Set for a formula.
  bool takes_remark = false;
  std::int64_t number = 0;  // The last one read after a die.
  Faces test;               // The last test of a face.
  Pool pool;
  int depth = 0;
  std::int64_t dice = 0;

  int offset(const char* at) const { return static_cast<int>(at - text.data()); }

  [[noreturn]] void refuse(const char* at, std::string problem, std::string cure) const {
    throw built.error_at(offset(at), std::move(problem), std::move(cure));
  }

  [[noreturn]] void refuse(Lack lack, const char* at) const {
    switch (lack) {
      case Lack::operand: refuse_operand(at);
      case Lack::sides: refuse(at, "The die has no number of sides.", "Write one, as in d6, d% or dF.");
      case Lack::face: refuse(at, "The reroll names no face.", "Name one, as in r1 or r<3.");
      case Lack::open: refuse(at, "A bracket is missing.", "Write min(a, b) or max(a, b).");
      case Lack::comma: refuse(at, "min and max take two values.", "Write min(a, b) or max(a, b).");
      case Lack::close: break;
    }
    if (match<peg::one<','>>(text.substr(offset(at)))) {
      refuse(at, "There is a comma too many.", "min and max take two values, as in max(a, max(b, c)).");
    }
    if (offset(at) < text.size()) refuse_rest(at);
    refuse(at, "A bracket is left open.", "Close it with ).");
  }

  [[noreturn]] void refuse_operand(const char* at) const {
    const std::string_view rest = text.substr(offset(at));
    const auto word = match<peg::list<peg::plus<grammar::letter>, peg::one<'-'>>>(rest);
    if (word && names) {
      refuse(at, fmt::format("There is no value named \"{}\" here.", rest.substr(0, *word)),
             names->empty() ? "Use a number." : fmt::format("Use one of: {}.", fmt::join(*names, ", ")));
    }
    if (match<grammar::nothing_left>(text)) refuse(at, "There is nothing to roll.", "Try 1d20+5.");
    refuse(at, "A number or a die belongs here.", "Write one, as in 1d20+5 or 2*(1d6+1).");
  }

  [[noreturn]] void refuse_rest(const char* at) const {
    const std::string_view rest = text.substr(offset(at));
    at += *match<grammar::gaps>(rest);
    if (match<grammar::stray_modifier>(rest)) {
      refuse(at, "This modifier is unknown, repeated or out of place.",
             "After a die come, in this order: r1 or ro1; ! or !>=5; one khN or klN, or dlN and dhN; >=4.");
    }
    if (*at == ')') refuse(at, "This bracket was never opened.", "Remove it, or add a ( before it.");
    if (*at == '.') refuse(at, "Only whole numbers can be used.", "Multiply and divide, as in 1d6*3/2.");
    refuse(at, "Text is left over.",
           takes_remark ? "Join it on with + - * or /, or put # before a remark."
                        : "Remove it, or join it on with + - * or /.");
  }

  std::int64_t read(std::string_view digits) const {
    std::int64_t value = 0;
    if (std::from_chars(digits.begin(), digits.end(), value).ec != std::errc{}) {
      refuse(digits.begin(), "This number does not fit in 64 bits.", "Use a smaller one.");
    }
    return value;
  }

  // The last number read, which past this size acts the same on any pool.
  int small_number() const { return static_cast<int>(std::clamp<std::int64_t>(number, -1e9, 1e9)); }

  Node& push(Op op, std::string_view source, int operands) {
    int first = static_cast<int>(built.nodes.size());
    int begin = offset(source.begin());
    for (int operand = 0; operand < operands; ++operand) {
      begin = std::min(begin, built.nodes[first - 1].begin);
      first = built.nodes[first - 1].first;
    }
    return built.nodes.emplace_back(
        Node{.op = op, .first = first, .begin = begin, .end = offset(source.end())});
  }

  // Takes the longest name that is a whole word at `at`, and returns its length.
  std::size_t take_name(const char* at) {
    if (!names) return 0;
    const std::string_view rest = text.substr(offset(at));
    std::size_t longest = 0;
    std::int64_t found = 0;
    for (std::size_t index = 0; index < names->size(); ++index) {
      const std::string_view name = (*names)[index];
      if (name.size() <= longest || name.size() > rest.size()) continue;
      if (strncasecmp(at, name.data(), name.size()) != 0) continue;
      if (match<peg::identifier_other>(rest.substr(name.size()))) continue;
      longest = name.size();
      found = static_cast<std::int64_t>(index);
    }
    if (longest > 0) push(Op::name, rest.substr(0, longest), 0).value = found;
    return longest;
  }

  void push_pool(std::string_view source, std::int64_t count) {
    if (count > most_dice - dice) {
      refuse(source.begin(), "There are more than 100,000 dice.", "Roll fewer at a time.");
    }
    dice += count;
    pool.count = static_cast<int>(count);
    push(Op::pool, source, 0).pool = pool;
  }

  void push_counted(std::string_view source) {
    const Node& count = built.nodes.back();
    const char* begin = text.data() + count.begin;
    if (count.op == Op::number && !count.bracketed) {
      const std::int64_t value = count.value;
      built.nodes.pop_back();
      push_pool({begin, source.end()}, value);
    } else if (names) {
      push(Op::counted_pool, source, 1).pool = pool;
    } else {
      refuse(begin, "The number of dice must be a plain number.", "Work it out first, as in 3d6.");
    }
  }

  void push_comparison(Op op, std::string_view source) {
    push(op, source, 2);
    const Node& left = built.nodes[built.left_of(built.root())];
    const Node& right = built.nodes[built.root() - 1];
    if (left.bracketed && right.bracketed) return;
    const auto bracket = [&](const Node& side) {
      return side.bracketed ? std::string(built.text_of(side)) : fmt::format("({})", built.text_of(side));
    };
    refuse(source.begin(), "To compare two totals, each must be in brackets.",
           fmt::format("Write {} {} {}", bracket(left),
                       source.substr(0, *match<grammar::any_comparison<grammar::sign>>(source)),
                       bracket(right)));
  }
};

// What each rule does with the text that it matched.
template <class Rule>
struct On {};

void on(On<grammar::natural>, Builder& b, std::string_view text) { b.number = b.read(text); }
void on(On<grammar::negative>, Builder& b, std::string_view) { b.number = -b.number; }
void on(On<grammar::just_one>, Builder& b, std::string_view) { b.number = 1; }
void on(On<grammar::percentile>, Builder& b, std::string_view) { b.pool = {.faces = {1, 100}}; }
void on(On<grammar::fudge>, Builder& b, std::string_view) { b.pool = {.faces = {-1, 1}}; }
void on(On<grammar::sides>, Builder& b, std::string_view text) {
  const std::int64_t sides = b.read(text);
  if (sides < 1 || sides > most_sides) {
    b.refuse(text.begin(), fmt::format("A die cannot have {} sides.", sides), "Give it 1 to 1,000,000.");
  }
  b.pool = {.faces = {1, static_cast<int>(sides)}};
}

template <Op op>
void on(On<grammar::compared_face<op>>, Builder& b, std::string_view) {
  const int face = b.small_number();
  Faces passing = b.pool.faces;
  if (op != Op::less && op != Op::at_most) passing.low = face + int{op == Op::greater};
  if (op != Op::greater && op != Op::at_least) passing.high = face - int{op == Op::less};
  b.test = passing & b.pool.faces;
}
void on(On<grammar::bare_face>, Builder& b, std::string_view text) {
  on(On<grammar::compared_face<Op::equal>>{}, b, text);
}

void on(On<grammar::once>, Builder& b, std::string_view) { b.pool.reroll_once = true; }
void on(On<grammar::reroll>, Builder& b, std::string_view text) {
  b.pool.reroll = b.test;
  if (b.test.size() == b.pool.faces.size()) {
    b.refuse(text.begin(), "Every face would be rerolled.", "Leave at least one face that stands.");
  }
}
void on(On<grammar::bang>, Builder& b, std::string_view) { b.test = {b.pool.faces.high, b.pool.faces.high}; }
void on(On<grammar::explode>, Builder& b, std::string_view text) {
  b.pool.explode = b.test;
  const Faces never = b.pool.reroll_once ? Faces{} : b.pool.reroll;
  if (b.test.size() + never.size() - (b.test & never).size() == b.pool.faces.size()) {
    b.refuse(text.begin(), "Every face would explode, without end.", "Leave at least one face that stops.");
  }
}
void on(On<grammar::keep_highest>, Builder& b, std::string_view) {
  b.pool.keep = Pool::Keep::highest;
  b.pool.kept = b.small_number();
}
void on(On<grammar::keep_lowest>, Builder& b, std::string_view) {
  b.pool.keep = Pool::Keep::lowest;
  b.pool.kept = b.small_number();
}
void on(On<grammar::drop_lowest>, Builder& b, std::string_view) { b.pool.drop_lowest = b.small_number(); }
void on(On<grammar::drop_highest>, Builder& b, std::string_view) { b.pool.drop_highest = b.small_number(); }
void on(On<grammar::successes>, Builder& b, std::string_view) { b.pool.success = b.test; }
void on(On<grammar::lone_die>, Builder& b, std::string_view text) { b.push_pool(text, 1); }
void on(On<grammar::counted_dice>, Builder& b, std::string_view text) { b.push_counted(text); }

void on(On<grammar::number>, Builder& b, std::string_view text) {
  b.push(Op::number, text, 0).value = b.read(text);
}
void on(On<grammar::open>, Builder& b, std::string_view text) {
  if (++b.depth > most_nested_brackets) {
    b.refuse(text.begin(), "Brackets are nested more than 200 deep.", "Remove some.");
  }
}
void on(On<grammar::close>, Builder& b, std::string_view) { --b.depth; }
void on(On<grammar::group>, Builder& b, std::string_view text) {
  Node& inside = b.built.nodes.back();
  inside.bracketed = true;
  inside.begin = b.offset(text.begin());
  inside.end = b.offset(text.end());
}
void on(On<grammar::negation>, Builder& b, std::string_view text) { b.push(Op::negate, text, 1); }
template <Op op>
void on(On<grammar::call<op>>, Builder& b, std::string_view text) {
  b.push(op, text, 2);
}
template <Op op, class Right>
void on(On<grammar::operation<op, Right>>, Builder& b, std::string_view text) {
  b.push(op, text, 2);
}
template <Op op>
void on(On<grammar::comparison<op>>, Builder& b, std::string_view text) {
  b.push_comparison(op, text);
}

template <class Rule>
struct Action : peg::nothing<Rule> {};
template <class Rule>
  requires requires(Builder& builder) { on(On<Rule>{}, builder, ""); }
struct Action<Rule> {
  static void apply(const auto& input, Builder& builder) { on(On<Rule>{}, builder, input.string_view()); }
};

// If there is a `remark` to fill, one may follow the roll.
tl::expected<Expression, Error> build(std::string_view text,
                                      std::optional<std::span<const std::string_view>> names,
                                      std::string* remark) {
  if (text.size() > most_bytes) {
    return tl::unexpected(Error{0, "The roll is over 1,000,000 bytes long.", "Shorten it."});
  }
  tl::expected<Expression, Error> result(Expression{.text = std::string(text)});
  result->nodes.reserve(8);
  Builder builder{.built = *result, .text = text, .names = names, .takes_remark = remark != nullptr};
  try {
    Input input(text.data(), text.size(), "");
    // A bonus in content is often written with its sign.
    if (names) peg::parse<peg::opt<grammar::gaps, peg::one<'+'>>>(input);
    peg::parse<grammar::roll, Action>(input, builder);
    const std::string_view rest(input.current(), input.end());
    if (!match<grammar::nothing_left>(rest)) {
      const auto start = match<grammar::remark_start>(rest);
      if (remark == nullptr || !start) builder.refuse_rest(rest.begin());
      *remark = rest.substr(*start);
      remark->erase(remark->find_last_not_of(" \t\r\n") + 1);
      result->text.resize(text.size() - rest.size());
    }
    if (auto error = names ? std::nullopt : check_bounds(*result, checked_explode_depth)) {
      result = tl::unexpected(std::move(*error));
    }
  } catch (Error& error) {
    result = tl::unexpected(std::move(error));
  }
  return result;
}

}  // namespace

Error Expression::error_at(int byte, std::string problem, std::string cure) const {
  const auto starts_character = [](char unit) { return (unit & 0xc0) != 0x80; };
  const auto before = std::count_if(text.begin(), text.begin() + byte, starts_character);
  return {static_cast<int>(before) + 1, std::move(problem), std::move(cure)};
}

tl::expected<Expression, Error> parse(std::string_view text) { return build(text, std::nullopt, nullptr); }

tl::expected<Remarked, Error> parse_with_remark(std::string_view text) {
  std::string remark;
  auto expression = build(text, std::nullopt, &remark);
  if (!expression) return tl::unexpected(expression.error());
  return Remarked{std::move(*expression), std::move(remark)};
}

tl::expected<Expression, Error> parse_with_names(std::string_view text,
                                                 std::span<const std::string_view> names) {
  return build(text, names, nullptr);
}

}  // namespace fray::dice
