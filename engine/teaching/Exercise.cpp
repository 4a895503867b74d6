#include "engine/teaching/Exercise.h"

#include "engine/syntax/Gist.h"
#include "engine/syntax/TextEdit.h"
#include "engine/trace/Agreement.h"

#include <algorithm>

namespace stagelight::teaching {
namespace {

const trace::Result *checkedResult(const Task &task, const trace::Trace &trace) {
    const auto found = std::ranges::find(trace.results, checkedAction(task, trace), &trace::Result::op);
    return found == trace.results.end() || found->op < 0 ? nullptr : &*found;
}

Verdict stoppedBy(const char *pattern, const trace::Trace &trace) {
    const Diagnostic &diagnostic = trace.failure->diagnostic;
    return {.reason = trace::say(pattern, std::to_string(trace.source.locate(diagnostic.span.begin).line),
                                 gistOf(diagnostic)),
            .hint = diagnostic.hint};
}

Verdict judgeTask(const Task &task, const trace::Trace &attempt, const Task *model,
                  const trace::Trace &solved) {
    const trace::Result *given = checkedResult(task, attempt);
    const trace::Result *expected = model == nullptr ? nullptr : checkedResult(*model, solved);
    if (given == nullptr && attempt.failure) {
        return stoppedBy("The program stops at line {0}. {1}", attempt);
    }
    if (expected == nullptr && solved.failure) {
        return stoppedBy("The lesson's own solution fails, at its line {0}. {1}", solved);
    }
    if (given == nullptr || expected == nullptr) {
        return {.reason = trace::say("No action under this task's @check gave a result to compare.")};
    }
    const trace::Agreement agreement =
        trace::compareResults(*given, *expected, trace::say("your result"), trace::say("the right result"));
    if (!agreement.differs() && agreement.missesOrder && expected->sortedBy) {
        return {.reason = trace::say("These are the right records, but they are not in order.")};
    }
    if (agreement.differs() && given->table.columns.size() > 1 && expected->table.columns.size() == 1) {
        return {.reason = trace::say("Each of your records holds several values. In the right result, each "
                                     "record is a single value.")};
    }
    return {.isSolved = !agreement.differs(),
            .reason = agreement.kind == trace::Agreement::Kind::Same ? std::string() : agreement.reason};
}

} // namespace

std::string solvedText(const Lesson &lesson, std::string text) {
    std::vector<TextEdit> edits;
    for (const Task *task : lesson.tasks()) {
        edits.push_back({task->block, task->solution.value_or("")});
    }
    applyEdits(text, std::move(edits));
    return text;
}

int checkedAction(const Task &task, const trace::Trace &trace) {
    const auto found = std::ranges::find_if(trace.operators, [&](const trace::Operator &op) {
        return op.kind == trace::Operator::Kind::Action && op.span.begin > task.check.begin;
    });
    return found == trace.operators.end() ? -1 : static_cast<int>(found - trace.operators.begin());
}

std::vector<Verdict> judge(const trace::Trace &attempt, const trace::Trace &solved, SourceLanguage language) {
    const Lesson lesson = readLesson(attempt.source, language).value_or(Lesson());
    const Lesson model = readLesson(solved.source, language).value_or(Lesson());
    const std::vector<const Task *> models = model.tasks();
    std::vector<Verdict> verdicts;
    for (const Task *task : lesson.tasks()) {
        const std::size_t index = verdicts.size();
        verdicts.push_back(
            judgeTask(*task, attempt, index < models.size() ? models[index] : nullptr, solved));
    }
    return verdicts;
}

} // namespace stagelight::teaching
