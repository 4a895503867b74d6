// Option, Either and Try. Each has one case with a wanted value, which `map` and the rest work on, and one
// without. All are tuples with a shape.

#include "engine/eval/scala/Invocation.h"
#include "engine/library/scala/Collections.h"

namespace stagelight::scalalib {
namespace {

struct Outcomes {
    const Type *some;
    const Type *left;
    const Type *right;
    const Type *success;
    const Type *failure;
    Value none;
};
const Outcomes &outcomes();

Value wrapIn(const Type *type, const Value &content) {
    return Tuple::of({&content, 1}, type);
}

bool isWanted(const Value &outcome) {
    const Type *shape = outcome.as<Tuple>().shape();
    return shape == outcomes().some || shape == outcomes().right || shape == outcomes().success;
}

const Value &contentOf(const Call &call) {
    return itemsOf(call[0]).front();
}

/// What `body` gives, or a Failure with what it throws.
template <class Body>
Value catching(const Body &body) {
    try {
        return body();
    } catch (ProgramError &error) {
        const Value exception = isScalaException(error) ? exceptionObjectFor(error) : Value();
        if (!exception.isBound() || !isNonFatal(exception)) {
            throw;
        }
        return wrapIn(outcomes().failure, exception);
    }
}

/// The outcome itself, unless it has the wanted value: then what `change` makes of that. A Try also catches.
template <class Change>
Value changed(const Call &call, const Change &change) {
    if (!isWanted(call[0])) {
        return call[0];
    }
    const auto body = [&] { return change(contentOf(call)); };
    return call.self<Tuple>().shape() == outcomes().success ? catching(body) : body();
}

/// What turning the value away leaves.
Value rejected(const Call &call) {
    if (call.self<Tuple>().shape() == outcomes().success) {
        throwNoSuchElement("Predicate does not hold for " + textOf(contentOf(call)));
    }
    return scalaNone();
}

Value filterOutcome(Call &call) {
    const bool wanted = call.native.spec.name != "filterNot";
    return changed(call, [&](const Value &content) {
        return holdsFor(functionAt(call, 1), content) == wanted ? call[0] : rejected(call);
    });
}

Value getWanted(Call &call) {
    if (call.self<Tuple>().shape() == outcomes().failure) {
        throw errorForException(contentOf(call));
    }
    if (!isWanted(call[0])) {
        throwNoSuchElement("None.get", "Use getOrElse(default), or match on Some(value) and None.");
    }
    return contentOf(call);
}

Value hasWanted(Call &call) {
    return Value::boolean(isWanted(call[0]));
}

Value lacksWanted(Call &call) {
    return Value::boolean(!isWanted(call[0]));
}

Value foldBoth(Call &call) {
    return callWith(functionAt(call, isWanted(call[0]) ? 2 : 1), contentOf(call));
}

Value recoverWith(Call &call) {
    return isWanted(call[0]) ? call[0] : catching([&] {
        const Value result = applyIfDefined(call[1], contentOf(call));
        return !result.isBound()                    ? call[0]
               : call.native.spec.name == "recover" ? wrapIn(outcomes().success, result)
                                                    : result;
    });
}

const Type &outcomeMethods() {
    return libraryType(
        "<outcome>",
        {
            method("map", "f",
                   [](Call &call) {
                       return changed(call, [&](const Value &content) {
                           return wrapIn(call.self<Tuple>().shape(), callWith(functionAt(call, 1), content));
                       });
                   }),
            method("flatMap", "f",
                   [](Call &call) {
                       return changed(call, [&](const Value &content) {
                           Value inner = callWith(functionAt(call, 1), content);
                           return inner.isIdentical(scalaNone()) ? rejected(call) : inner;
                       });
                   }),
            method("collect", "pf",
                   [](Call &call) {
                       return changed(call, [&](const Value &content) {
                           const Value result = applyIfDefined(call[1], content);
                           return result.isBound() ? wrapIn(call.self<Tuple>().shape(), result)
                                                   : rejected(call);
                       });
                   }),
            method("flatten", "", [](Call &call) { return isWanted(call[0]) ? contentOf(call) : call[0]; }),
            method("filter", "p", filterOutcome),
            method("withFilter", "p", filterOutcome),
            method("filterNot", "p", filterOutcome),
            method("foreach", "f",
                   [](Call &call) {
                       if (isWanted(call[0])) {
                           callWith(functionAt(call, 1), contentOf(call));
                       }
                       return Value::unit();
                   }),
            method("get", "", getWanted),
            method("getOrElse", "=>default",
                   [](Call &call) { return isWanted(call[0]) ? contentOf(call) : force(call[1]); }),
            method("orElse", "=>alternative",
                   [](Call &call) { return isWanted(call[0]) ? call[0] : force(call[1]); }),
            method("contains", "elem",
                   [](Call &call) {
                       return Value::boolean(isWanted(call[0]) && equals(contentOf(call), call[1]));
                   }),
            method("exists", "p",
                   [](Call &call) {
                       return Value::boolean(isWanted(call[0]) &&
                                             holdsFor(functionAt(call, 1), contentOf(call)));
                   }),
            method("forall", "p",
                   [](Call &call) {
                       return Value::boolean(!isWanted(call[0]) ||
                                             holdsFor(functionAt(call, 1), contentOf(call)));
                   }),
            method("toOption", "",
                   [](Call &call) { return makeOption(isWanted(call[0]) ? contentOf(call) : Value()); }),
        },
        {}, {&productType()});
}

const Type &optionMethods(const Type &common) {
    return libraryType(
        "Option",
        {
            method("isDefined", "", hasWanted),
            method("nonEmpty", "", hasWanted),
            method("isEmpty", "", lacksWanted),
            method("orNull", "",
                   [](Call &call) { return isWanted(call[0]) ? contentOf(call) : Value::none(); }),
            method("fold", "=>ifEmpty; f",
                   [](Call &call) {
                       return isWanted(call[0]) ? callWith(functionAt(call, 2), contentOf(call))
                                                : force(call[1]);
                   }),
            method("toRight", "=>left",
                   [](Call &call) {
                       return isWanted(call[0]) ? wrapIn(outcomes().right, contentOf(call))
                                                : wrapIn(outcomes().left, force(call[1]));
                   }),
            method("toLeft", "=>right",
                   [](Call &call) {
                       return isWanted(call[0]) ? wrapIn(outcomes().left, contentOf(call))
                                                : wrapIn(outcomes().right, force(call[1]));
                   }),
            method("zip", "that",
                   [](Call &call) {
                       return scalaMember(scalaCall(makeScalaList(allItems(call[0])), "zip", call[1]),
                                          "headOption");
                   }),
        },
        {}, {&common, &transformations(), &reductions()});
}

const Type &eitherMethods(const Type &common) {
    return libraryType(
        "Either",
        {
            method("isRight", "", hasWanted),
            method("isLeft", "", lacksWanted),
            method("fold", "fa, fb", foldBoth),
            method("merge", "", [](Call &call) { return contentOf(call); }),
            method("swap", "",
                   [](Call &call) {
                       return wrapIn(isWanted(call[0]) ? outcomes().left : outcomes().right, contentOf(call));
                   }),
            method("right", "", [](Call &call) { return call[0]; }),
            method("filterOrElse", "p, zero",
                   [](Call &call) {
                       return changed(call, [&](const Value &content) {
                           return holdsFor(functionAt(call, 1), content) ? call[0]
                                                                         : wrapIn(outcomes().left, call[2]);
                       });
                   }),
        },
        "left toSeq toTry joinLeft joinRight", {&common});
}

const Type &tryMethods(const Type &common) {
    return libraryType("Try",
                       {
                           method("isSuccess", "", hasWanted),
                           method("isFailure", "", lacksWanted),
                           method("fold", "fa, fb", foldBoth),
                           method("recover", "pf", recoverWith),
                           method("recoverWith", "pf", recoverWith),
                           method("toEither", "",
                                  [](Call &call) {
                                      return wrapIn(isWanted(call[0]) ? outcomes().right : outcomes().left,
                                                    contentOf(call));
                                  }),
                           method("failed", "",
                                  [](Call &call) {
                                      return catching([&] {
                                          if (isWanted(call[0])) {
                                              throwJava("UnsupportedOperationException", "Success.failed");
                                          }
                                          return wrapIn(outcomes().success, contentOf(call));
                                      });
                                  }),
                       },
                       "transform", {&common});
}

const Outcomes &outcomes() {
    static const Outcomes made = [] {
        const Type &common = outcomeMethods();
        const auto variant = [](std::string name, const Type &parent,
                                std::initializer_list<std::string_view> fields) {
            return &asCaseClass(libraryType(std::move(name), {}, {}, {&parent}), fields);
        };
        const Type &option = optionMethods(common);
        const Type &either = eitherMethods(common);
        const Type &attempt = tryMethods(common);
        return Outcomes{
            variant("Some", option, {"value"}),         variant("Left", either, {"value"}),
            variant("Right", either, {"value"}),        variant("Success", attempt, {"value"}),
            variant("Failure", attempt, {"exception"}), forever(Tuple::of({}, variant("None", option, {})))};
    }();
    return made;
}

} // namespace

const Type &someType() {
    return *outcomes().some;
}

Value optionCompanion() {
    static const Module &companion = libraryModule(
        "Option",
        {
            method("apply", "x",
                   [](Call &call) { return call[0].isNone() ? scalaNone() : makeSome(call[0]); }),
            method("empty", "", [](Call &) { return scalaNone(); }),
            method("when", "cond; =>a",
                   [](Call &call) { return makeOption(scala().test(call[0]) ? force(call[1]) : Value()); }),
            method("unless", "cond; =>a",
                   [](Call &call) { return makeOption(scala().test(call[0]) ? Value() : force(call[1])); }),
        });
    return Value(companion);
}

Value outcomeNamed(std::string_view name) {
    static const Module &attempt = libraryModule(
        "Try", {
                   method("apply", "=>r",
                          [](Call &call) {
                              return catching([&] { return wrapIn(outcomes().success, force(call[0])); });
                          }),
               });
    static const Module &either =
        libraryModule("Either", {
                                    method("cond", "test, right, left",
                                           [](Call &call) {
                                               return scala().test(call[0])
                                                          ? wrapIn(outcomes().right, call[1])
                                                          : wrapIn(outcomes().left, call[2]);
                                           }),
                                });
    for (const Type *type : {outcomes().left, outcomes().right, outcomes().success, outcomes().failure}) {
        if (type->name() == name) {
            return Value(*type);
        }
    }
    return Value(name == "Try" ? attempt : either);
}

} // namespace stagelight::scalalib

namespace stagelight {

Value makeSome(Value content) {
    Ref<Tuple> some = Tuple::create(1, &scalalib::someType());
    some->items().front() = std::move(content);
    return some;
}

const Value &scalaNone() {
    return scalalib::outcomes().none;
}

Value makeOption(Value content) {
    return content.isBound() ? makeSome(std::move(content)) : scalaNone();
}

} // namespace stagelight
