#include "engine/api/scala/Semigroup.h"

#include "engine/eval/Native.h"
#include "engine/library/scala/Scala.h"

namespace stagelight {
namespace {

Value sumOfTwo(const Value &left, const Value &right);

Value sumMaps(const Value &left, const Value &right) {
    KeyTable totals;
    for (const Value *side : {&left, &right}) {
        for (const Value &entry : scala().collect(*side)) {
            Value &total = totals[itemsOf(entry)[0]];
            total = total.isBound() ? sumOfTwo(total, itemsOf(entry)[1]) : itemsOf(entry)[1];
        }
    }
    return makeScalaMap(std::move(totals));
}

Value sumOfTwo(const Value &left, const Value &right) {
    if (left.isNumber() || left.isString()) {
        return scala().binary(ast::BinaryOperator::Add).scalar(left, right);
    }
    if (equals(left, scalaNone()) || equals(right, scalaNone())) {
        return equals(left, scalaNone()) ? right : left;
    }
    if (left.is(Kind::Tuple) && right.is(Kind::Tuple) && itemsOf(left).size() == itemsOf(right).size()) {
        const NestingGuard guard;
        std::vector<Value> parts;
        for (std::size_t index = 0; index < itemsOf(left).size(); ++index) {
            parts.push_back(sumOfTwo(itemsOf(left)[index], itemsOf(right)[index]));
        }
        return Tuple::of(parts, left.as<Tuple>().shape());
    }
    if (scala().isInstance(left, "Map")) {
        return sumMaps(left, right);
    }
    if (!hasScalaItems(left)) {
        failToCompile("Cannot find Semigroup type class for " + scala().typeOf(left).name(),
                      "Use reduce with a function of your own.");
    }
    return scalaCall(left, "++", right);
}

} // namespace

const Value &semigroupPlus() {
    static const Value function(
        Native::create({.name = "plus", .parameters = "a, b", .invoke = [](Call &call) {
                            return sumOfTwo(call[0], call[1]);
                        }}));
    return function;
}

} // namespace stagelight
