#include "ui/document/TraceLimits.h"

#include "engine/syntax/Overloaded.h"
#include "ui/theme/Phrases.h"

#include <array>

namespace stagelight {
namespace {

/// A message may quote a value of any size.
void cutMessage(std::string &message) {
    constexpr std::size_t longest = 10'000;
    if (message.size() > longest) {
        message = QString::fromUtf8(message.data(), longest).chopped(1).toStdString() + "…";
    }
}

void cutMessage(std::optional<trace::Failure> &failure) {
    if (failure) {
        cutMessage(failure->diagnostic.message);
        cutMessage(failure->diagnostic.hint);
    }
}

} // namespace

void applyWithinLimits(trace::Trace &trace, trace::Update update) {
    constexpr std::size_t mostNotices = 100;
    std::visit(Overloaded{[](Diagnostic &notice) { cutMessage(notice.message); },
                          [](trace::Put<trace::Task> &task) { cutMessage(task.item.error); },
                          [](trace::Preview &preview) { cutMessage(preview.failure); },
                          [](trace::Ended &ended) { cutMessage(ended.failure); }, [](auto &) {}},
               update);
    if (!std::holds_alternative<Diagnostic>(update) || trace.notices.size() < mostNotices) {
        trace::apply(trace, std::move(update));
    }
}

std::optional<trace::Failure> excessOf(const trace::Trace &trace, std::int64_t bytes) {
    struct Limit {
        std::int64_t reached;
        std::int64_t most;
        const char *excess;
    };
    const std::array limits{
        Limit{std::ssize(trace.jobs), 10'000, "more than {0} jobs in one replay"},
        Limit{std::ssize(trace.tasks), 500'000, "more than {0} tasks in one replay"},
        Limit{std::ssize(trace.operators), 100'000, "more than {0} Spark calls in one replay"},
        Limit{std::ssize(trace.driver), 500'000, "more than {0} steps of the driver in one replay"},
        Limit{std::ssize(trace.figures), 1000, "more than {0} charts in one replay"},
        Limit{bytes >> 20, 1000, "more than {0} MB in one replay"}};
    const auto passed =
        std::ranges::find_if(limits, [](const Limit &each) { return each.reached > each.most; });
    if (passed == limits.end()) {
        return std::nullopt;
    }
    const trace::Phrase hint =
        trace::say("Look for a loop that never ends. If the program is meant to do this "
                   "much, `stagelight run` in a terminal has no such limit.");
    return trace::Failure{
        .diagnostic = {.kind = Diagnostic::Kind::Unsupported,
                       .span = trace.driver.empty() ? Span() : trace.driver.back().span,
                       .message = words(trace::say(passed->excess, passed->most)).toStdString(),
                       .hint = words(hint).toStdString()}};
}

} // namespace stagelight
