#include "engine/trace/Verdict.h"

#include "engine/trace/Agreement.h"
#include "engine/trace/ScheduleCheck.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace stagelight::trace {
namespace {

constexpr std::size_t leadingRowsKept = 12;

/// In one order for every program, so that equal results look equal.
std::vector<Row> leadingRowsOf(const Result &result) {
    const std::vector<Row> &rows = result.table.rows;
    std::vector<const Row *> order;
    std::ranges::transform(rows, std::back_inserter(order), [](const Row &row) { return &row; });
    const auto end = order.begin() + static_cast<std::ptrdiff_t>(std::min(leadingRowsKept, order.size()));
    const auto weightOf = [](const Row &row) {
        const bool isWeighed =
            row.size() > 1 && row.back().kind == Cell::Kind::Number && !std::isnan(row.back().number);
        return isWeighed ? row.back().number : 0;
    };
    const auto isLess = [](const Cell &left, const Cell &right) {
        const auto keyOf = [](const Cell &cell) {
            return std::tuple(cell.kind, std::isnan(cell.number) ? 0 : cell.number,
                              std::string_view(cell.text));
        };
        return keyOf(left) < keyOf(right);
    };
    if (!result.sortedBy && result.op >= 0) {
        std::partial_sort(order.begin(), end, order.end(), [&](const Row *left, const Row *right) {
            return weightOf(*left) != weightOf(*right)
                       ? weightOf(*left) > weightOf(*right)
                       : std::ranges::lexicographical_compare(*left, *right, isLess);
        });
    }
    std::vector<Row> leading;
    std::transform(order.begin(), end, std::back_inserter(leading), [](const Row *row) { return *row; });
    constexpr std::size_t longestFraction = 9;
    for (Row &row : leading) {
        for (Cell &cell : row) {
            if (cell.kind == Cell::Kind::Number && cell.text.size() > longestFraction &&
                cell.text.find('.') < 6) {
                cell.text = fmt::format("{:.7g}", cell.number);
            }
        }
    }
    return leading;
}

Phrase countInWords(std::size_t count) {
    constexpr std::array names{"three", "four", "five", "six", "seven"};
    return count >= 3 && count - 3 < names.size() ? say(names[count - 3])
                                                  : Phrase(static_cast<std::int64_t>(count));
}

/// "Humpty 3, Dumpty 2", or how many rows there are.
Phrase summaryOf(const Verdict::Entry &entry) {
    constexpr std::size_t longestSummary = 60;
    std::string text;
    for (const Row &row : entry.leadingRows) {
        text += (text.empty() ? "" : ", ") + rowLabel(row);
    }
    if (entry.rowCount > 0 && std::ssize(entry.leadingRows) == entry.rowCount &&
        text.size() <= longestSummary) {
        return text;
    }
    return entry.rowCount == 0 ? say("no rows") : plural(entry.rowCount, "the same row", "the same {0} rows");
}

/// The work of reaching one verdict.
class Judging {
public:
    explicit Judging(const std::vector<Contender> &contenders) : contenders(contenders) {
        verdict.entries.resize(contenders.size());
    }

    Verdict reach() {
        admit();
        chooseResults();
        if (judged.size() >= 2) {
            formGroups();
            conclude();
        } else {
            verdict.headline = say("There are no two results to compare.");
        }
        std::ranges::move(remarks, std::back_inserter(verdict.findings));
        std::ranges::move(explainMovement(finished), std::back_inserter(verdict.findings));
        std::ranges::move(caveats, std::back_inserter(verdict.findings));
        return std::move(verdict);
    }

private:
    struct Judged {
        std::size_t contender = 0;
        std::span<const Result> results;
    };

    const std::string &nameOf(const Judged &each) const { return contenders[each.contender].name; }

    void admit() {
        for (const Contender &contender : contenders) {
            const Trace &trace = *contender.trace;
            if (trace.outcome == Trace::Outcome::Finished) {
                finished.push_back(&contender);
            } else if (trace.failure) {
                const Diagnostic &error = trace.failure->diagnostic;
                remarks.push_back(
                    say(error.kind == Diagnostic::Kind::Unsupported
                            ? "{0} stops at line {1}, at something that Stagelight lacks: {2}"
                            : "{0} fails at line {1}: {2}",
                        contender.name, std::int64_t{trace.source.locate(error.span.begin).line},
                        shortened(error.message.ends_with('.') ? error.message : error.message + ".", 140)));
            } else {
                remarks.push_back(say("{0} was cancelled.", contender.name));
            }
        }
    }

    void chooseResults() {
        const auto hasResults = [](const Contender *each) { return !each->trace->results.empty(); };
        const auto printsOnly = [&](const Contender *each) {
            return !hasResults(each) && (each->trace->log || printedResult(*each->trace).table.rowCount > 0);
        };
        // Among several that have results, one that runs no action is the odd one out.
        byOutput =
            std::ranges::any_of(finished,
                                [](const Contender *each) { return each->trace->log.has_value(); }) ||
            (std::ranges::count_if(finished, hasResults) < 2 && std::ranges::any_of(finished, printsOnly));
        printed.reserve(finished.size());
        for (const Contender *each : finished) {
            const std::span<const Result> results =
                byOutput ? std::span(&printed.emplace_back(printedResult(*each->trace)), 1)
                         : std::span(each->trace->results);
            if (results.empty() || (byOutput && results.front().table.rowCount == 0)) {
                remarks.push_back(say(byOutput ? "{0} prints nothing, so it has no result to compare."
                                               : "{0} runs no action, so it has no result to compare.",
                                      each->name));
                continue;
            }
            judged.push_back({static_cast<std::size_t>(each - contenders.data()), results});
            verdict.entries[judged.back().contender] = {.isJudged = true,
                                                        .rowCount = results.back().table.rowCount,
                                                        .leadingRows = leadingRowsOf(results.back())};
        }
        if (byOutput && judged.size() >= 2) {
            caveats.push_back(say("What they printed was compared, in any order."));
        }
        const auto hasOtherCount = [&](const Judged &each) {
            return each.results.size() != judged.front().results.size();
        };
        if (std::ranges::any_of(judged, hasOtherCount)) {
            std::ranges::for_each(judged, [](Judged &each) { each.results = each.results.last(1); });
            caveats.push_back(
                say("They run different numbers of actions, so only the last of each was compared."));
        }
    }

    Agreement compareAll(const Judged &first, const Judged &second) const {
        Agreement overall;
        for (std::size_t index = 0; index < first.results.size() && !overall.differs(); ++index) {
            Agreement one =
                compareResults(first.results[index], second.results[index], nameOf(first), nameOf(second));
            overall.missesOrder |= one.missesOrder;
            if (one.kind > overall.kind) {
                overall.kind = one.kind;
                overall.reason =
                    first.results.size() == 1
                        ? one.reason
                        : say("In action {0} of {1} ({2}): {3}", static_cast<std::int64_t>(index + 1),
                              std::ssize(first.results),
                              contenders[first.contender].trace->operators.at(first.results[index].op).name,
                              one.reason);
            }
        }
        return overall;
    }

    /// Whether it agrees with the group. Ties make agreement no equivalence, so a sorted one asks them all.
    bool joins(const Judged &each, const std::vector<const Judged *> &group) {
        const auto isPlain = [](const Judged *one) {
            return std::ranges::none_of(one->results, [](const Result &result) {
                return result.sortedBy || result.isGlimpse || !result.runnersUp.empty() ||
                       result.hasMoreRunnersUp;
            });
        };
        std::optional<Phrase> doubt;
        bool missesOrder = false;
        for (const Judged *member : group) {
            const Agreement agreement = compareAll(each, *member);
            if (agreement.differs()) {
                differences.insert_or_assign({&each, group.front()}, agreement.reason);
                return false;
            }
            doubt = agreement.kind == Agreement::Kind::SameInPart ? agreement.reason : doubt;
            missesOrder |= agreement.missesOrder;
            if (isPlain(&each) && isPlain(member)) {
                break;
            }
        }
        firstDoubt = firstDoubt ? firstDoubt : doubt;
        someMissOrder |= missesOrder;
        return true;
    }

    void formGroups() {
        for (const Judged &each : judged) {
            auto group =
                std::ranges::find_if(groups, [&](const auto &members) { return joins(each, members); });
            (group == groups.end() ? groups.emplace_back() : *group).push_back(&each);
        }
        std::ranges::stable_sort(groups, std::greater(), &std::vector<const Judged *>::size);
    }

    void noteOtherInputs() {
        const auto filesOf = [&](const Judged &each) {
            const std::vector<std::string> &files = contenders[each.contender].trace->inputFiles;
            return std::set(files.begin(), files.end());
        };
        if (!byOutput && std::ranges::any_of(judged, [&](const Judged &each) {
                return filesOf(each) != filesOf(judged.front());
            })) {
            verdict.findings.push_back(say("They do not all read the same files."));
        }
    }

    void conclude() {
        const std::vector<const Judged *> &most = groups.front();
        std::vector<Phrase> others;
        for (const auto &group : std::span(groups).subspan(1)) {
            for (const Judged *each : group) {
                others.emplace_back(nameOf(*each));
                verdict.entries[each->contender].differs = true;
            }
            const auto later = std::max(group.front(), most.front());
            if (verdict.findings.size() < 2) {
                verdict.findings.push_back(differences.at({later, std::min(group.front(), most.front())}));
            }
        }
        const Verdict::Entry &leader = verdict.entries[most.front()->contender];
        const bool isCheck = contenders.back().trace->log.has_value();
        const Phrase summary = isCheck ? say("they print the same") : summaryOf(leader);
        if (!others.empty()) {
            verdict.kind = Verdict::Kind::Differ;
            verdict.entries[most.front()->contender].differs = most.size() == 1;
            noteOtherInputs();
            verdict.headline =
                most.size() == 1
                    ? say("The results differ.")
                    : say(others.size() == 1 ? "{0} differs from the other {1}."
                                             : "{0} differ from the other {1}.",
                          listed(others), most.size() == 2 ? say("two") : countInWords(most.size()));
        } else if (isCheck && contenders.size() == 2 && !contenders.front().trace->log &&
                   !schedulesAgree(*contenders.front().trace, *contenders.back().trace)) {
            verdict.kind = Verdict::Kind::AgreeInPart;
            verdict.headline = say("They print the same, but their schedules differ.");
        } else {
            const bool areAll = most.size() == contenders.size();
            const Phrase who = !areAll ? say("{0} of {1}", std::ssize(most), std::ssize(contenders))
                               : most.size() == 2 ? say("Both")
                                                  : say("All {0}", countInWords(most.size()));
            const std::int64_t actions = std::ssize(most.front()->results);
            verdict.kind = areAll && !firstDoubt ? Verdict::Kind::Agree : Verdict::Kind::AgreeInPart;
            verdict.headline = firstDoubt    ? say("{0} agree as far as they could be judged.", who)
                               : actions > 1 ? say("{0} agree in all {1} actions. The last gives {2}.", who,
                                                   actions, summary)
                                             : say("{0} agree: {1}.", who, summary);
        }
        if (firstDoubt) {
            verdict.findings.push_back(*firstDoubt);
        }
        if (someMissOrder) {
            verdict.findings.push_back(say("Not all of them sort, so their rows come in different orders."));
        }
    }

    const std::vector<Contender> &contenders;
    Verdict verdict;
    std::vector<Phrase> remarks; ///< On those that were left out.
    std::vector<Phrase> caveats; ///< On what was compared.
    std::vector<const Contender *> finished;
    bool byOutput = false;
    std::vector<Result> printed;
    std::vector<Judged> judged;
    std::vector<std::vector<const Judged *>> groups; ///< The largest first, once they are formed.
    /// By a contender and the first of a group that it did not join.
    std::map<std::pair<const Judged *, const Judged *>, Phrase> differences;
    std::optional<Phrase> firstDoubt;
    bool someMissOrder = false;
};

} // namespace

Phrase listed(const std::vector<Phrase> &items) {
    Phrase all = items.front();
    for (std::size_t index = 1; index < items.size(); ++index) {
        all = say(index + 1 == items.size() ? "{0} and {1}" : "{0}, {1}", all, items[index]);
    }
    return all;
}

Verdict judge(const std::vector<Contender> &contenders) {
    return Judging(contenders).reach();
}

} // namespace stagelight::trace
