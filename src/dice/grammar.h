#pragma once

#include <tao/pegtl.hpp>

#include "dice/expression.h"

// The notation. A rule with an action is never backed out of once it has matched, so parse.cpp can build
// the expression as it goes.
namespace fray::dice::grammar {

using namespace tao::pegtl;

enum class Lack { operand, sides, face, open, comma, close };

// Rules that parse.cpp's Builder decides.
struct decided {
  using rule_t = decided;
  using subs_t = empty_list;
};
template <Lack lack>
struct lacking : decided {
  template <apply_mode, rewind_mode, template <class...> class, template <class...> class>
  static bool match(auto& input, auto& builder) {
    builder.refuse(lack, input.current());
    return false;
  }
};
struct name : decided {
  template <apply_mode, rewind_mode, template <class...> class, template <class...> class>
  static bool match(auto& input, auto& builder) {
    const std::size_t size = builder.take_name(input.current());
    input.bump(size);
    return size > 0;
  }
};
template <class Rule, Lack lack>
struct need : sor<Rule, lacking<lack>> {};

// Phones and PDFs put in no-break spaces, dashes and real signs.
struct gap : sor<space, utf8::one<U'\u00a0', U'\u2009', U'\u202f'>> {};
struct gaps : star<gap> {};
struct letter : sor<alpha, utf8::ranges<U'À', U'Ö', U'Ø', U'ö', U'ø', U'\u1fff'>> {};
struct minus_sign : utf8::one<U'-', U'−', U'–'> {};

template <Op op>
struct sign;
template <>
struct sign<Op::add> : one<'+'> {};
template <>
struct sign<Op::subtract> : minus_sign {};
template <>
struct sign<Op::multiply> : utf8::one<U'*', U'×'> {};
template <>
struct sign<Op::divide> : utf8::one<U'/', U'÷'> {};
template <>
struct sign<Op::min> : istring<'m', 'i', 'n'> {};
template <>
struct sign<Op::max> : istring<'m', 'a', 'x'> {};
template <>
struct sign<Op::at_most> : sor<string<'<', '='>, utf8::one<U'≤'>> {};
template <>
struct sign<Op::at_least> : sor<string<'>', '='>, utf8::one<U'≥'>> {};
template <>
struct sign<Op::less> : seq<one<'<'>, not_at<one<'='>>> {};
template <>
struct sign<Op::greater> : seq<one<'>'>, not_at<one<'='>>> {};
template <>
struct sign<Op::equal> : one<'='> {};

template <template <Op> class Rule>
struct any_comparison
    : sor<Rule<Op::at_least>, Rule<Op::at_most>, Rule<Op::greater>, Rule<Op::less>, Rule<Op::equal>> {};

struct d : one<'d', 'D'> {};
struct at_die : at<d, sor<one<'f', 'F'>, seq<gaps, sor<digit, one<'%'>>>>> {};
struct digits : plus<digit> {};
struct natural : digits {};
struct negative : seq<minus_sign, gaps, natural> {};
struct face : seq<sor<natural, negative>, not_at<at_die>> {};
template <Op op>
struct compared_face : seq<sign<op>, gaps, face> {};
struct bare_face : face {};
struct test : any_comparison<compared_face> {};

// A word that only starts like a modifier, as in "1d20 rolling", is a remark.
struct drop_word : seq<d, one<'l', 'L', 'h', 'H'>> {};
template <char... letters>
struct word : seq<istring<letters...>, sor<not_at<letter>, at<drop_word>>> {};
struct once : word<'r', 'o'> {};
struct reroll : seq<sor<once, word<'r', 'r'>, word<'r'>>, gaps, need<sor<test, bare_face>, Lack::face>> {};
struct bang : one<'!'> {};
struct explode : seq<bang, opt<gaps, test>> {};
struct how_many : sor<natural, seq<gaps, not_at<digits, letter>, natural>> {};
struct just_one : success {};
template <char... letters>
struct selection : seq<word<letters...>, sor<how_many, just_one>> {};
struct keep_highest : selection<'k', 'h'> {};
struct keep_lowest : selection<'k', 'l'> {};
struct drop_lowest : selection<'d', 'l'> {};
struct drop_highest : selection<'d', 'h'> {};
struct keep : sor<keep_highest, keep_lowest, seq<drop_lowest, opt<gaps, drop_highest>>,
                  seq<drop_highest, opt<gaps, drop_lowest>>> {};
struct successes : test {};
struct modifiers : seq<opt<gaps, reroll>, opt<gaps, explode>, opt<gaps, keep>, opt<gaps, successes>> {};

struct sides : digits {};
struct percentile : one<'%'> {};
struct fudge : one<'f', 'F'> {};
struct die : seq<d, gaps, sor<sides, percentile, fudge>, modifiers> {};
struct sideless : seq<d, not_at<letter>, lacking<Lack::sides>> {};
struct lone_die : seq<at_die, die> {};
struct counted_dice : sor<seq<gaps, at_die, die>, sideless> {};

struct expression;
struct open : one<'('> {};
struct close : one<')'> {};
struct group : seq<open, gaps, expression, gaps, need<close, Lack::close>> {};
template <Op op>
struct call : seq<sign<op>, not_at<letter>, gaps, need<open, Lack::open>, gaps, expression, gaps,
                  need<one<','>, Lack::comma>, gaps, expression, gaps, need<close, Lack::close>> {};
struct number : digits {};
struct operand : need<sor<seq<sor<number, group, name>, opt<counted_dice>>, lone_die, call<Op::min>,
                          call<Op::max>, sideless>,
                      Lack::operand> {};

// Minus signs cancel in pairs, so that a long run of them needs no recursion.
struct negation : seq<minus_sign, gaps, operand> {};
struct factor : seq<star<minus_sign, gaps, minus_sign, gaps>, sor<negation, operand>> {};
template <Op op, class Right>
struct operation : seq<sign<op>, gaps, Right> {};
struct product
    : seq<factor, star<gaps, sor<operation<Op::multiply, factor>, operation<Op::divide, factor>>>> {};
struct sum : seq<product, star<gaps, sor<operation<Op::add, product>, operation<Op::subtract, product>>>> {};
template <Op op>
struct comparison : seq<sign<op>, gaps, sum> {};
struct expression : seq<sum, star<gaps, any_comparison<comparison>>> {};
struct roll : seq<gaps, expression> {};

// What may be left after a roll. "1d20 5", "2d6 1d4" and "4d6 k3" are slips, not remarks.
struct nothing_left : seq<gaps, eof> {};
struct stray_modifier : seq<gaps, sor<one<'!'>, word<'r'>, word<'r', 'r'>, word<'r', 'o'>, word<'k'>,
                                      word<'k', 'h'>, word<'k', 'l'>, word<'d', 'h'>, word<'d', 'l'>>> {};
struct slip : sor<seq<star<digit>, at_die>, seq<opt<alpha>, digits, not_at<letter>>, stray_modifier, one<')'>,
                  seq<one<'('>, gaps, digit>> {};
struct remark_start : sor<seq<gaps, one<'#'>, gaps>, seq<plus<gap>, not_at<slip>>> {};

}  // namespace fray::dice::grammar
