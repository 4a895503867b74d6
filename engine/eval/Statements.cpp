#include "engine/eval/Statements.h"

#include <algorithm>

namespace stagelight::node {
namespace {

int lastYieldOf(const StmtPtr &first, const StmtPtr &second) {
    return std::max(first->lastYield, second ? second->lastYield : 0);
}

Flow executeIfAny(const StmtPtr &statement, Frame &frame) {
    return statement ? statement->execute(frame) : Flow::Next;
}

/// Runs `body` for as long as `advance` says so.
template <class Advance>
Flow repeat(Frame &frame, const Stmt &body, const StmtPtr &otherwise, const Advance &advance) {
    if (frame.resume != 0 && !body.holdsResumePoint(frame)) {
        return otherwise->execute(frame);
    }
    while (frame.resume != 0 || advance()) {
        frame.runtime.step();
        const Flow flow = body.execute(frame);
        if (flow == Flow::Break) {
            return Flow::Next;
        }
        if (flow == Flow::Return || flow == Flow::Yield) {
            return flow;
        }
    }
    return executeIfAny(otherwise, frame);
}

Flow handle(Frame &frame, const Handler &handler, ProgramError error) {
    struct Handling {
        ~Handling() { errors.pop_back(); }
        std::vector<ProgramError> &errors;
    };
    frame.runtime.handling.push_back(std::move(error));
    const Handling handling{frame.runtime.handling};
    return handler.body->execute(frame);
}

} // namespace

StmtPtr block(Stmts statements) {
    int lastYield = 0;
    for (const StmtPtr &each : statements) {
        lastYield = std::max(lastYield, each->lastYield);
    }
    return statement(
        [statements = std::move(statements)](Frame &frame) {
            for (const StmtPtr &each : statements) {
                if (!each->holdsResumePoint(frame)) {
                    continue;
                }
                if (frame.runtime.onStatement && !each->traced.empty()) {
                    frame.runtime.onStatement(each->traced);
                }
                if (const Flow flow = each->execute(frame); flow != Flow::Next) {
                    return flow;
                }
            }
            return Flow::Next;
        },
        lastYield);
}

StmtPtr evaluate(ExprPtr value, Span span) {
    return statement([value = std::move(value), span](Frame &frame) {
        const Value result = value->evaluate(frame);
        if (frame.runtime.onValue && !span.empty()) {
            frame.runtime.onValue(span, result);
        }
        return Flow::Next;
    });
}

StmtPtr assign(TargetPtr target, ExprPtr value) {
    return statement([target = std::move(target), value = std::move(value)](Frame &frame) {
        target->assign(frame, value->evaluate(frame));
        return Flow::Next;
    });
}

StmtPtr jump(Flow flow, ExprPtr value) {
    return statement([flow, value = std::move(value)](Frame &frame) {
        if (value) {
            frame.result = value->evaluate(frame);
        }
        return flow;
    });
}

StmtPtr branch(ExprPtr condition, StmtPtr body, StmtPtr otherwise) {
    const int lastYield = lastYieldOf(body, otherwise);
    return statement(
        [condition = std::move(condition), body = std::move(body),
         otherwise = std::move(otherwise)](Frame &frame) {
            const bool taken = frame.resume != 0 ? body->holdsResumePoint(frame)
                                                 : frame.runtime.language.test(condition->evaluate(frame));
            return executeIfAny(taken ? body : otherwise, frame);
        },
        lastYield);
}

StmtPtr whileLoop(ExprPtr condition, StmtPtr body, StmtPtr otherwise) {
    const int lastYield = lastYieldOf(body, otherwise);
    return statement(
        [condition = std::move(condition), body = std::move(body),
         otherwise = std::move(otherwise)](Frame &frame) {
            return repeat(frame, *body, otherwise,
                          [&] { return frame.runtime.language.test(condition->evaluate(frame)); });
        },
        lastYield);
}

StmtPtr forLoop(TargetPtr target, ExprPtr iterable, Span span, int iteratorSlot, StmtPtr body,
                StmtPtr otherwise) {
    const int lastYield = lastYieldOf(body, otherwise);
    return statement(
        [target = std::move(target), iterable = std::move(iterable), span, iteratorSlot,
         body = std::move(body), otherwise = std::move(otherwise)](Frame &frame) {
            if (frame.resume == 0) {
                const Value items = iterable->evaluate(frame);
                frame.runtime.at = span;
                frame.slots[iteratorSlot] = frame.runtime.language.iterate(items);
            }
            return repeat(frame, *body, otherwise, [&] {
                Value item;
                frame.runtime.at = span;
                if (!frame.slots[iteratorSlot].as<Iterator>().next(item)) {
                    frame.slots[iteratorSlot] = {};
                    return false;
                }
                target->assign(frame, std::move(item));
                return true;
            });
        },
        lastYield);
}

StmtPtr yield(int number, ExprPtr value, TargetPtr sent) {
    return statement(
        [number, value = std::move(value), sent = std::move(sent)](Frame &frame) {
            if (std::exchange(frame.resume, 0) == 0) {
                frame.result = value->evaluate(frame);
                frame.resume = number;
                return Flow::Yield;
            }
            if (sent) {
                sent->assign(frame, std::move(frame.result));
            }
            return Flow::Next;
        },
        number);
}

StmtPtr raise(ExprPtr exception, Span span) {
    return statement([exception = std::move(exception), span](Frame &frame) -> Flow {
        const Value thrown = exception ? exception->evaluate(frame) : Value();
        frame.runtime.at = span;
        const std::vector<ProgramError> &handling = frame.runtime.handling;
        // Raising the handled exception again keeps the place where it began.
        if (!handling.empty() && (!exception || thrown.isIdentical(handling.back().exception))) {
            throw ProgramError(handling.back());
        }
        if (!exception) {
            fail("RuntimeError", "No active exception to reraise");
        }
        throw frame.runtime.language.errorFor(thrown);
    });
}

StmtPtr tryCatch(StmtPtr body, int exceptionSlot, std::vector<Handler> handlers, StmtPtr otherwise) {
    int lastYield = lastYieldOf(body, otherwise);
    for (const Handler &handler : handlers) {
        lastYield = std::max(lastYield, handler.body->lastYield);
    }
    return statement(
        [body = std::move(body), exceptionSlot, handlers = std::move(handlers),
         otherwise = std::move(otherwise)](Frame &frame) {
            const Language &language = frame.runtime.language;
            if (!body->holdsResumePoint(frame)) {
                const auto paused = std::ranges::find_if(
                    handlers, [&](const Handler &handler) { return handler.body->holdsResumePoint(frame); });
                return paused == handlers.end()
                           ? otherwise->execute(frame)
                           : handle(frame, *paused, language.errorFor(frame.slots[exceptionSlot]));
            }
            try {
                if (const Flow flow = body->execute(frame); flow != Flow::Next) {
                    return flow;
                }
            } catch (ProgramError &error) {
                if (!error.isCatchable()) {
                    throw;
                }
                frame.runtime.locate(error);
                frame.slots[exceptionSlot] = error.exception = language.exceptionFor(error);
                for (const Handler &handler : handlers) {
                    if (!handler.test || language.test(handler.test->evaluate(frame))) {
                        return handle(frame, handler, std::move(error));
                    }
                }
                throw;
            }
            return executeIfAny(otherwise, frame);
        },
        lastYield);
}

StmtPtr tryFinally(StmtPtr body, StmtPtr cleanup) {
    const int lastYield = body->lastYield;
    return statement(
        [body = std::move(body), cleanup = std::move(cleanup)](Frame &frame) {
            Flow flow = Flow::Next;
            std::exception_ptr pending;
            try {
                flow = body->execute(frame);
            } catch (ProgramError &error) {
                if (!error.isCatchable()) {
                    throw;
                }
                frame.runtime.locate(error);
                pending = std::current_exception();
            } catch (const ProgramExit &) {
                pending = std::current_exception();
            }
            if (flow == Flow::Yield) {
                return flow;
            }
            if (const Flow overriding = cleanup->execute(frame); overriding != Flow::Next) {
                return overriding;
            }
            if (pending) {
                std::rethrow_exception(pending);
            }
            return flow;
        },
        lastYield);
}

} // namespace stagelight::node
