// The nodes of variables, matches, exceptions and returns.

#include "engine/eval/scala/Conversions.h"
#include "engine/eval/scala/Invocation.h"
#include "engine/eval/scala/ScalaClass.h"
#include "engine/eval/scala/ScalaNodes.h"

#include <fmt/core.h>

#include <algorithm>

namespace stagelight::node {
namespace {

/// If no call catches it, it has left the task or outlived the def that it belongs to.
struct DistantReturn : ProgramError {
    DistantReturn(Value token, Value value, Span span)
        : ProgramError({.span = span,
                        .name = "error",
                        .message = "this return cannot reach its method, which is not running here",
                        .hint = "Inside a function that Spark runs, leave out return: the last expression is "
                                "the result."}),
          token(std::move(token)), value(std::move(value)) {}

    Value token;
    Value value;
};

const Case *chooseCase(const Cases &cases, Frame &frame, const Value &value) {
    const auto chosen = std::ranges::find_if(cases, [&](const Case &option) {
        return option.pattern->matches(frame, value) &&
               (!option.guard || frame.runtime.language.test(option.guard->evaluate(frame)));
    });
    return chosen == cases.end() ? nullptr : &*chosen;
}

/// Matches what an unapply or unapplySeq gave: a Boolean, or an Option of the parts.
bool matchExtracted(Frame &frame, const PatternList &patterns, const Value &extracted, bool isSequence) {
    if (extracted.is(Kind::Bool)) {
        return extracted.asBool();
    }
    if (!extracted.is(Kind::Tuple) || itemsOf(extracted).size() != 1) {
        return false;
    }
    const Value &content = itemsOf(extracted).front();
    if (isSequence) {
        return content.is(Kind::List) ? patterns.matches(frame, itemsOf(content))
                                      : patterns.matches(frame, frame.runtime.language.collect(content));
    }
    if (patterns.items.size() == 1) {
        return patterns.matches(frame, {&content, 1});
    }
    return content.is(Kind::Tuple) && patterns.matches(frame, itemsOf(content));
}

Flow handleExceptions(Frame &frame, const Stmt &body, const Cases &handlers) {
    const Case *handler = nullptr;
    try {
        return body.execute(frame);
    } catch (ProgramError &error) {
        frame.runtime.locate(error);
        if (isScalaException(error)) {
            error.exception = frame.runtime.language.exceptionFor(error);
            handler = chooseCase(handlers, frame, error.exception);
        }
        if (!handler) {
            throw;
        }
    }
    return handler->body->execute(frame);
}

} // namespace

Value &placeOf(Frame &frame, const Reference &reference) {
    if (reference.place == Reference::Place::Global) {
        return frame.function.globals->slots[reference.index];
    }
    if (reference.place == Reference::Place::Captured) {
        return frame.function.captures[reference.index]->value;
    }
    Value &slot = frame.slots[reference.index];
    return reference.variable->isCell ? slot.as<Cell>().value : slot;
}

void renewCells(Frame &frame, std::size_t first, std::size_t end) {
    for (const int slot : frame.function.code.cellSlots) {
        if (std::cmp_greater_equal(slot, first) && std::cmp_less(slot, end)) {
            renew(frame, frame.function.code.variables[slot]);
        }
    }
}

ExprPtr valueOf(StmtPtr statement) {
    return expression([statement = std::move(statement)](Frame &frame) {
        statement->execute(frame);
        return std::move(frame.result);
    });
}

ExprPtr converted(ExprPtr value, Kind kind, Span span) {
    if (widens(value->constant.kind(), kind)) {
        return constant(castNumber(value->constant, kind));
    }
    return expression([value = std::move(value), kind, span](Frame &frame) {
        Value result = value->evaluate(frame);
        if (result.is(kind)) {
            return result;
        }
        frame.runtime.at = span;
        return convertDeclared(std::move(result), kind);
    });
}

bool PatternList::matches(Frame &frame, std::span<const Value> values) const {
    if (rest ? values.size() < items.size() : values.size() != items.size()) {
        return false;
    }
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (!items[index]->matches(frame, values[index])) {
            return false;
        }
    }
    return !rest || rest->matches(frame, runningScala().makeRepeated(
                                             {values.begin() + std::ssize(items), values.end()}));
}

PatternPtr extraction(ExprPtr extractor, PatternList patterns, Span span) {
    return pattern([extractor = std::move(extractor), patterns = std::move(patterns),
                    span](Frame &frame, const Value &value) {
        const Value object = extractor->evaluate(frame);
        frame.runtime.at = span;
        const bool isClass = object.is(Kind::Type);
        for (const std::string_view method : {"unapplySeq", "unapply"}) {
            const Value name = Value::string(method);
            if (isClass ? object.as<Type>().members.find(name) && object.object().isImmortal()
                        : hasMember(object, name)) {
                return matchExtracted(frame, patterns, callMember(name, std::array{object, value}),
                                      method == "unapplySeq");
            }
        }
        if (!isClass) {
            failToCompile("this is not a case class, nor does it have an unapply method",
                          "Only those can take a value apart in a pattern.");
        }
        const Value product =
            frame.runtime.language.typeOf(value).isSubtypeOf(object.as<Type>()) ? productOf(value) : Value();
        if (const std::size_t fields = object.as<Type>().fields.size();
            product.isBound() && fields > 0 && fields != patterns.items.size() && !patterns.rest) {
            failToCompile(fmt::format("wrong number of patterns for {}: expected {}, found {}",
                                      object.as<Type>().name(), fields, patterns.items.size()));
        }
        return product.isBound() && patterns.matches(frame, itemsOf(product));
    });
}

PatternPtr unapplication(ExprPtr unapply, bool givesSequence, PatternList patterns, Span span) {
    return pattern([unapply = std::move(unapply), givesSequence, patterns = std::move(patterns),
                    span](Frame &frame, const Value &value) {
        const Value function = unapply->evaluate(frame);
        frame.runtime.at = span;
        return matchExtracted(frame, patterns, callWith(function, value), givesSequence);
    });
}

StmtPtr match(ExprPtr subject, Cases cases, int querySlot, Span span) {
    return statement([subject = std::move(subject), cases = std::move(cases), querySlot, span](Frame &frame) {
        const Value value = subject->evaluate(frame);
        const Case *chosen = chooseCase(cases, frame, value);
        if (querySlot >= 0 && frame.slots[querySlot].isBound() &&
            (!chosen || frame.slots[querySlot].asBool())) {
            frame.result = chosen ? Value::boolean(true) : Value();
            return Flow::Next;
        }
        if (!chosen) {
            frame.runtime.at = span;
            failToMatch(value);
        }
        return chosen->body->execute(frame);
    });
}

void failToMatch(const Value &value) {
    const ScalaSemantics &language = runningScala();
    const Value className =
        value.isNone() ? Value() : scalaMember(scalaMember(value, "getClass"), "boxedName");
    fail("scala.MatchError",
         value.isNone() ? "null"
                        : fmt::format("{} (of class {})", language.toText(value), className.asString()),
         "No pattern fits this value. Add a case for it, or end with case _ => ...");
}

StmtPtr attempt(StmtPtr body, Cases handlers, StmtPtr cleanup) {
    if (!handlers.empty()) {
        body = statement([body = std::move(body), handlers = std::move(handlers)](Frame &frame) {
            return handleExceptions(frame, *body, handlers);
        });
    }
    if (!cleanup) {
        return body;
    }
    return tryFinally(std::move(body), statement([cleanup = std::move(cleanup)](Frame &frame) {
                          Value result = std::move(frame.result);
                          const Flow flow = cleanup->execute(frame);
                          if (flow == Flow::Next) {
                              frame.result = std::move(result);
                          }
                          return flow;
                      }));
}

StmtPtr returnFromAfar(ExprPtr token, ExprPtr value, Span span) {
    return statement([token = std::move(token), value = std::move(value), span](Frame &frame) -> Flow {
        throw DistantReturn(token->evaluate(frame), value->evaluate(frame), span);
    });
}

ExprPtr catchReturn(TargetPtr token, ExprPtr body) {
    return expression([token = std::move(token), body = std::move(body)](Frame &frame) {
        const Value own = Value::integer(std::bit_cast<std::intptr_t>(&frame));
        token->assign(frame, own);
        try {
            return body->evaluate(frame);
        } catch (const DistantReturn &leaving) {
            if (!leaving.token.isIdentical(own)) {
                throw;
            }
            return leaving.value;
        }
    });
}

} // namespace stagelight::node
