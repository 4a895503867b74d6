// The methods that make one value from a collection.

#include "engine/library/scala/Collections.h"

#include <fmt/core.h>

#include <algorithm>

namespace stagelight::scalalib {
namespace {

/// With an Unbound start, the first item is the start; the result is then Unbound if there is none.
Value folded(const Value &source, Value total, const Value &op) {
    whileEach(source, [&](Value &item) {
        total = total.isBound() ? callWith(op, std::move(total), std::move(item)) : std::move(item);
        return true;
    });
    return total;
}

Value foldedFromRight(const Value &source, Value total, const Value &op) {
    std::vector<Value> items = allItems(source);
    std::for_each(items.rbegin(), items.rend(), [&](Value &item) {
        total = total.isBound() ? callWith(op, std::move(item), std::move(total)) : std::move(item);
    });
    return total;
}

Value orRefuseEmpty(Value result, std::string_view method) {
    if (!result.isBound()) {
        throwJava(
            "UnsupportedOperationException", fmt::format("empty.{}", method),
            "The collection is empty. Test it with nonEmpty first, or use a method that gives an Option.");
    }
    return result;
}

Value totalled(const Value &source, ast::BinaryOperator op) {
    Value total;
    whileEach(source, [&, combine = binaryPrimitive(op).scalar](Value &item) {
        if (!item.isNumber() && !bigNumberText(item)) {
            failToCompile(fmt::format("could not find implicit value for parameter num: Numeric[{}]",
                                      scala().typeOf(item).name()),
                          "Only numbers can be added up. Convert first, as in map(_.toInt), or join strings "
                          "with mkString.");
        }
        total = total.isBound() ? combine(total, item) : std::move(item);
        return true;
    });
    return total.isBound() ? total : intOf(op == ast::BinaryOperator::Add ? 0 : 1);
}

/// The first item whose key is the largest, or with a negative `direction` the smallest. Unbound if none.
Value extreme(const Value &source, const Value &key, const Value &ordering, int direction) {
    Value best;
    Value bestKey;
    whileEach(source, [&](Value &item) {
        Value itemKey = key.isBound() ? callWith(key, item) : item;
        if (!best.isBound() || compareBy(ordering, itemKey, bestKey) * direction > 0) {
            best = std::move(item);
            bestKey = std::move(itemKey);
        }
        return true;
    });
    return best;
}

/// max, minBy, maxOption and the rest, told apart by name.
Value extremeNamed(Call &call) {
    const std::string_view name = call.native.spec.name;
    const bool hasKey = name.substr(3).starts_with("By");
    const Value best = extreme(call[0], hasKey ? functionAt(call, 1) : Value(),
                               call.valueOr(hasKey ? 2 : 1, {}), name.starts_with("max") ? 1 : -1);
    return name.ends_with("Option") ? makeOption(best) : orRefuseEmpty(best, name);
}

Value firstOf(const Value &source) {
    if (source.is(Kind::List)) {
        return itemsOf(source).empty() ? Value() : itemsOf(source).front();
    }
    Value item;
    return iterateScala(source)->next(item) ? item : Value();
}

Value lastOf(const Value &source) {
    const Value items = asList(source);
    return itemsOf(items).empty() ? Value() : itemsOf(items).back();
}

Value endOf(const Call &call, Value item) {
    if (!item.isBound()) {
        const std::string_view kind = call[0].isString()                    ? "String"
                                      : isScalaArray(call[0])               ? "array"
                                      : isOfFlavour(call[0], Flavour::List) ? "list"
                                                                            : "collection";
        throwNoSuchElement(
            fmt::format("{} of empty {}", call.native.spec.name, kind),
            fmt::format("Test it with nonEmpty first, or use {}Option.", call.native.spec.name));
    }
    return item;
}

Value countOf(const Value &source, const Value &test) {
    if (const auto length = test.isBound() || source.isString() ? std::nullopt : source.object().length()) {
        return intOf(*length);
    }
    std::int64_t count = 0;
    whileEach(source, [&](const Value &item) {
        count += !test.isBound() || holdsFor(test, item) ? 1 : 0;
        return true;
    });
    return intOf(count);
}

bool isEmptyCollection(const Value &source) {
    return source.is(Kind::Dict) ? source.as<Dict>().table().empty() : !firstOf(source).isBound();
}

Value makeString(Call &call) {
    if (call.rest.size() == 2 || call.rest.size() > 3 || !std::ranges::all_of(call.rest, &Value::isString)) {
        failToCompile("mkString takes a separator, or a start, a separator and an end, each a String",
                      R"(For example: mkString(", "))");
    }
    if (call.rest.size() == 3) {
        return joined(call[0], call.rest[0].asString(), call.rest[1].asString(), call.rest[2].asString());
    }
    return joined(call[0], {}, call.rest.empty() ? "" : call.rest[0].asString(), {});
}

void addFolds(Type &type) {
    addMethods(
        type,
        {
            method("foldLeft", "z; op",
                   [](Call &call) { return folded(call[0], call[1], functionAt(call, 2)); }),
            method("foldRight", "z; op",
                   [](Call &call) { return foldedFromRight(call[0], call[1], functionAt(call, 2)); }),
            method("aggregate", "z; seqop, combop",
                   [](Call &call) { return folded(call[0], call[1], functionAt(call, 2)); }),
            method("reduce", "op",
                   [](Call &call) {
                       return orRefuseEmpty(folded(call[0], {}, functionAt(call, 1)), "reduceLeft");
                   }),
            method("reduceRight", "op",
                   [](Call &call) {
                       return orRefuseEmpty(foldedFromRight(call[0], {}, functionAt(call, 1)), "reduceRight");
                   }),
            method("reduceOption", "op",
                   [](Call &call) { return makeOption(folded(call[0], {}, functionAt(call, 1))); }),
            method("reduceRightOption", "op",
                   [](Call &call) { return makeOption(foldedFromRight(call[0], {}, functionAt(call, 1))); }),
            method("sum", "num?", [](Call &call) { return totalled(call[0], ast::BinaryOperator::Add); }),
            method("product", "num?",
                   [](Call &call) { return totalled(call[0], ast::BinaryOperator::Multiply); }),
            method("max", "ord?", extremeNamed),
            method("min", "ord?", extremeNamed),
            method("maxOption", "ord?", extremeNamed),
            method("minOption", "ord?", extremeNamed),
            method("maxBy", "f; ord?", extremeNamed),
            method("minBy", "f; ord?", extremeNamed),
            method("maxByOption", "f; ord?", extremeNamed),
            method("minByOption", "f; ord?", extremeNamed),
        });
    addAliases(type.members, {{"fold", "foldLeft"},
                              {"/:", "foldLeft"},
                              {":\\", "foldRight"},
                              {"reduceLeft", "reduce"},
                              {"reduceLeftOption", "reduceOption"}});
}

} // namespace

Value joined(const Value &collection, std::string_view start, std::string_view separator,
             std::string_view end) {
    std::string text(start);
    bool isFirst = true;
    const bool isMap = collection.is(Kind::Dict) && isCollectionOfType(collection, "Map");
    // Two Chars may be the halves of one character.
    Value highHalf;
    whileEach(collection, [&](const Value &item) {
        text += std::exchange(isFirst, false) ? "" : separator;
        const bool pairsUp = separator.empty() && item.is(Kind::Char);
        if (isMap) {
            text += textOf(pairOf(item)[0]) + " -> " + textOf(pairOf(item)[1]);
        } else if (pairsUp && (item.asInteger() & 0xFC00) == 0xD800) {
            highHalf = item;
        } else {
            appendText(text, pairsUp && highHalf.isBound()
                                 ? build(Flavour::String, {std::exchange(highHalf, {}), item})
                                 : item);
        }
        checkAllocation(static_cast<double>(text.size()));
        return true;
    });
    return Value::string(text += end);
}

const Type &reductions() {
    static const Type &type = []() -> const Type & {
        Type &made = libraryType(
            "<reductions>",
            {
                method("foreach", "f",
                       [](Call &call) {
                           whileEach(call[0], [function = functionAt(call, 1)](Value &item) {
                               return callWith(function, std::move(item)).isBound();
                           });
                           return Value::unit();
                       }),
                method("size", "", [](Call &call) { return countOf(call[0], {}); }),
                method("count", "p", [](Call &call) { return countOf(call[0], functionAt(call, 1)); }),
                method("isEmpty", "", [](Call &call) { return Value::boolean(isEmptyCollection(call[0])); }),
                method("nonEmpty", "",
                       [](Call &call) { return Value::boolean(!isEmptyCollection(call[0])); }),
                method("head", "", [](Call &call) { return endOf(call, firstOf(call[0])); }),
                method("last", "", [](Call &call) { return endOf(call, lastOf(call[0])); }),
                method("headOption", "", [](Call &call) { return makeOption(firstOf(call[0])); }),
                method("lastOption", "", [](Call &call) { return makeOption(lastOf(call[0])); }),
                method("forall", "p",
                       [](Call &call) {
                           return Value::boolean(
                               whileEach(call[0], [test = functionAt(call, 1)](const Value &item) {
                                   return holdsFor(test, item);
                               }));
                       }),
                method("exists", "p",
                       [](Call &call) {
                           return Value::boolean(
                               !whileEach(call[0], [test = functionAt(call, 1)](const Value &item) {
                                   return !holdsFor(test, item);
                               }));
                       }),
                method("contains", "elem",
                       [](Call &call) {
                           return Value::boolean(!whileEach(
                               call[0], [&](const Value &item) { return !equals(item, call[1]); }));
                       }),
                method("find", "p",
                       [](Call &call) {
                           Value found;
                           whileEach(call[0], [&, test = functionAt(call, 1)](const Value &item) {
                               return !holdsFor(test, item) || !(found = item).isBound();
                           });
                           return makeOption(found);
                       }),
                method("collectFirst", "pf",
                       [](Call &call) {
                           Value found;
                           whileEach(call[0], [&](const Value &item) {
                               return !(found = applyIfDefined(call[1], item)).isBound();
                           });
                           return makeOption(found);
                       }),
                method("mkString", "*parts", makeString),
            });
        addAliases(made.members, {{"length", "size"}, {"sizeIs", "size"}, {"lengthIs", "size"}});
        addFolds(made);
        return made;
    }();
    return type;
}

} // namespace stagelight::scalalib
