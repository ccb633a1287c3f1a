#include "dice/cost.h"

#include <cmath>

#include "dice/bounds.h"
#include "dice/pool_odds.h"

namespace fray::dice {
namespace {

struct Operand {
  Bounds bounds;
  double outcomes = 1;
  double limbs = 0;

  double bytes() const { return outcomes * (std::floor(limbs) + 2) * 8; }
  Shape shape(std::uint64_t step) const {
    return {outcomes, Bounds{bounds.low, bounds.high, step}.places(), limbs};
  }
};

}  // namespace

Cost cost_of(std::span<const Node> nodes, int explode_depth) {
  Cost cost;
  boost::container::small_vector<Operand, 8> stack;
  double held = 0;
  for (const Node& node : nodes) {
    Operand result{{node.value, node.value}};
    Cost step;
    double freed = 0;
    if (node.op == Op::pool) {
      const PoolCost pool = cost_of(node.pool, explode_depth);
      const Bounds bounds = bounds_of(node.pool, explode_depth);
      result = {bounds, bounds.places(), pool.limbs};
      step = {pool.nanoseconds, result.bytes() + pool.scratch * (pool.limbs + 1) * 8};
    } else if (node.op != Op::number) {
      const Op op = node.op == Op::negate ? Op::subtract : node.op;
      const Operand b = stack.back();
      stack.pop_back();
      const Operand a = node.op == Op::negate ? Operand{} : stack.back();
      if (node.op != Op::negate) stack.pop_back();
      const Bounds bounds = *bounds_of(op, a.bounds, b.bounds);
      const double outcomes =
          op == Op::min || op == Op::max ? a.outcomes + b.outcomes : a.outcomes * b.outcomes;
      result = {bounds, std::min(outcomes, bounds.places()), a.limbs + b.limbs};
      step = combine_cost(op, a.shape(bounds.step), b.shape(bounds.step), bounds.places());
      freed = a.bytes() + b.bytes();
    }
    cost.nanoseconds += 200 + step.nanoseconds + result.bytes() / 2;
    cost.bytes = std::max(cost.bytes, held + step.bytes);
    if (cost.nanoseconds > most_nanoseconds_for_odds) break;
    held += result.bytes() - freed;
    stack.push_back(result);
  }
  return cost;
}

}  // namespace fray::dice
