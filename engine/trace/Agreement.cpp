#include "engine/trace/Agreement.h"

#include "engine/trace/RowIdentity.h"

#include <algorithm>
#include <unordered_map>

namespace stagelight::trace {
namespace {

using Identities = std::span<const int>;

/// The places in `rows` of those that `others` does not have, or not as often.
std::vector<std::size_t> surplusOf(Identities rows, Identities others, Identities moreOthers = {}) {
    std::unordered_map<int, int> left;
    std::ranges::for_each(others, [&](int row) { ++left[row]; });
    std::ranges::for_each(moreOthers, [&](int row) { ++left[row]; });
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < rows.size(); ++place) {
        if (--left[rows[place]] < 0) {
            places.push_back(place);
        }
    }
    return places;
}

/// One of the two results, with its rows numbered.
struct ComparedSide {
    bool isKeptWhole() const { return !result.isGlimpse && std::ssize(rows) == result.table.rowCount; }
    bool isRanked() const { return result.sortedBy && result.ranks.size() == rows.size(); }
    bool isCutInTie() const { return !runnersUp.empty() || result.hasMoreRunnersUp; }
    std::size_t endOfTie(std::size_t start) const {
        return std::ranges::upper_bound(result.ranks, result.ranks[start]) - result.ranks.begin();
    }
    /// The rows before this place are in the result however ties are broken.
    std::size_t startOfLastTie() const {
        return isRanked() && !rows.empty()
                   ? std::ranges::lower_bound(result.ranks, result.ranks.back()) - result.ranks.begin()
                   : 0;
    }
    /// Lists of several lengths are padded to one, with nulls that the program never had.
    Phrase label(std::size_t place) const {
        const Row &row = result.table.rows[place];
        const std::span<const Cell> own = unpadded(row);
        const bool isPadded =
            !own.empty() && !result.table.columns.empty() && result.table.columns.back().empty();
        return rowLabel(isPadded ? Row(own.begin(), own.end()) : row);
    }

    const Result &result;
    const Phrase &name;
    std::vector<int> rows;
    std::vector<int> runnersUp;
};

/// Whether `other` might have given these rows, had it broken its last tie another way.
bool couldHaveGiven(const ComparedSide &other, Identities rows) {
    return rows.size() == other.rows.size() && surplusOf(rows, other.rows, other.runnersUp).empty() &&
           surplusOf(Identities(other.rows).first(other.startOfLastTie()), rows).empty();
}

bool haveSameRows(const ComparedSide &first, const ComparedSide &second) {
    if (first.rows.size() != second.rows.size()) {
        return false;
    }
    if (surplusOf(first.rows, second.rows).empty() ||
        (first.isRanked() && couldHaveGiven(first, second.rows)) ||
        (second.isRanked() && couldHaveGiven(second, first.rows))) {
        return true;
    }
    // Without a sort, any rows may come first; so all that they were taken from must agree.
    std::vector<int> all = first.rows;
    all.insert(all.end(), first.runnersUp.begin(), first.runnersUp.end());
    return !first.result.sortedBy && !second.result.sortedBy && !first.result.hasMoreRunnersUp &&
           !second.result.hasMoreRunnersUp && first.runnersUp.size() == second.runnersUp.size() &&
           surplusOf(all, second.rows, second.runnersUp).empty();
}

/// The first place at which the rows are not in an order that the sort allows.
std::optional<std::size_t> firstOutOfOrder(const ComparedSide &sorted, Identities rows) {
    for (std::size_t start = 0; start < sorted.rows.size();) {
        const std::size_t end = sorted.endOfTie(start);
        const bool isLast = end == sorted.rows.size();
        if (end > rows.size() || (isLast && (!sorted.isKeptWhole() || sorted.result.hasMoreRunnersUp))) {
            break;
        }
        const std::vector<std::size_t> strays =
            surplusOf(rows.subspan(start, end - start), Identities(sorted.rows).subspan(start, end - start),
                      isLast ? Identities(sorted.runnersUp) : Identities());
        if (!strays.empty()) {
            return start + strays.front();
        }
        start = end;
    }
    return std::nullopt;
}

Agreement differing(Phrase reason) {
    return {.kind = Agreement::Kind::Different, .reason = std::move(reason)};
}

Agreement sameInPart(Phrase reason) {
    return {.kind = Agreement::Kind::SameInPart, .reason = std::move(reason)};
}

Agreement judgeOrder(const ComparedSide &first, const ComparedSide &second) {
    const auto byFirst = first.isRanked() ? firstOutOfOrder(first, second.rows) : std::nullopt;
    const auto bySecond = second.isRanked() ? firstOutOfOrder(second, first.rows) : std::nullopt;
    const bool isAllowed =
        first.rows == second.rows || (first.isRanked() && !byFirst) || (second.isRanked() && !bySecond);
    if (!isAllowed && first.result.sortedBy && second.result.sortedBy && (!byFirst || !bySecond)) {
        return sameInPart(say("Their rows come in different orders, which ties may or may not explain."));
    }
    if (!byFirst || !bySecond) {
        return {.missesOrder = (byFirst && !second.result.sortedBy) || (bySecond && !first.result.sortedBy)};
    }
    const std::size_t place = std::min(*byFirst, *bySecond);
    return differing(say("Both sort, but in row {0}, {1} has “{2}” where {3} has “{4}”.",
                         static_cast<std::int64_t>(place + 1), first.name, first.label(place), second.name,
                         second.label(place)));
}

Phrase rowsInWords(std::int64_t count) {
    return plural(count, "{0} row", "{0} rows");
}

Phrase describeDifference(const ComparedSide &first, const ComparedSide &second) {
    const std::vector<std::size_t> ours = surplusOf(first.rows, second.rows);
    const std::vector<std::size_t> theirs = surplusOf(second.rows, first.rows);
    if (ours.empty()) {
        return describeDifference(second, first);
    }
    const Row &row = first.result.table.rows[ours.front()];
    const auto sharesKey = [&](std::size_t place) {
        const Row &other = second.result.table.rows[place];
        return row.size() > 1 && std::ranges::count(other, row.front().text, &Cell::text) > 0 &&
               (other.front().text == row.front().text || row.front().kind == Cell::Kind::Text);
    };
    auto match = std::ranges::find_if(theirs, sharesKey);
    match = match == theirs.end() && ours.size() == theirs.size() ? theirs.begin() : match;
    const Phrase own = first.label(ours.front());
    const Phrase found = match != theirs.end() ? say("{0} has “{1}” where {2} has “{3}”", first.name, own,
                                                     second.name, second.label(*match))
                         : std::ranges::count(second.rows, first.rows[ours.front()]) > 0
                             ? say("{0} has “{1}” more often than {2}", first.name, own, second.name)
                             : say("{0} has “{1}”, which {2} lacks", first.name, own, second.name);
    if (first.rows.size() != second.rows.size()) {
        return say("{0} ({1} against {2}).", found, rowsInWords(std::ssize(first.rows)),
                   std::ssize(second.rows));
    }
    return ours.size() == 1 ? say("{0}.", found)
                            : say("{0} ({1} of {2} differ).", found, std::ssize(ours),
                                  rowsInWords(std::ssize(first.rows)));
}

Agreement judgeWhole(const ComparedSide &first, const ComparedSide &second) {
    if (haveSameRows(first, second)) {
        return judgeOrder(first, second);
    }
    const auto isOpenEnded = [](const ComparedSide &side, const ComparedSide &other) {
        return side.result.hasMoreRunnersUp && (side.result.sortedBy || !other.result.sortedBy) &&
               (side.result.sortedBy || other.isCutInTie()) &&
               surplusOf(Identities(side.rows).first(side.startOfLastTie()), other.rows).empty();
    };
    if (first.rows.size() == second.rows.size() &&
        (isOpenEnded(first, second) || isOpenEnded(second, first))) {
        return sameInPart(say("They take different rows from more equally good ones than can be compared."));
    }
    return differing(describeDifference(first, second));
}

/// Where at least one has rows that were not kept.
Agreement judgePartly(const ComparedSide &first, const ComparedSide &second) {
    for (const auto &[part, whole] : {std::pair(&first, &second), std::pair(&second, &first)}) {
        const std::vector<std::size_t> strays = whole->isKeptWhole()
                                                    ? surplusOf(part->rows, whole->rows, whole->runnersUp)
                                                    : std::vector<std::size_t>();
        if (!strays.empty() && !whole->result.hasMoreRunnersUp) {
            return differing(
                say("{0} has “{1}”, which {2} lacks.", part->name, part->label(strays.front()), whole->name));
        }
    }
    const Result &ours = first.result;
    const Result &theirs = second.result;
    if (!ours.isGlimpse && !theirs.isGlimpse && ours.table.rowCount != theirs.table.rowCount) {
        return differing(say("{0} has {1}, and {2} has {3}.", first.name, rowsInWords(ours.table.rowCount),
                             second.name, theirs.table.rowCount));
    }
    Agreement order = judgeOrder(first, second);
    if (order.differs()) {
        return order;
    }
    if (ours.isGlimpse || theirs.isGlimpse) {
        const ComparedSide &side = ours.isGlimpse ? first : second;
        return sameInPart(
            say("Of {0}, only the first {1} could be had.", side.name, rowsInWords(std::ssize(side.rows))));
    }
    const Phrase all = rowsInWords(ours.table.rowCount);
    if (ours.digest != 0 && ours.digest == theirs.digest) {
        return ours.sortedBy && theirs.sortedBy
                   ? sameInPart(say("All {0} match, but their order was judged in the first {1} only.", all,
                                    std::min(std::ssize(first.rows), std::ssize(second.rows))))
                   : order;
    }
    const auto isExact = [](const Result &result) { return result.digest != 0 && !result.hasFractions; };
    return isExact(ours) && isExact(theirs)
               ? differing(say("Both have {0}, but not the same ones. They are too many to say which.", all))
               : sameInPart(say("Both have {0}, too many to tell a difference from rounding.", all));
}

/// The result with its columns in the order of `columns`, if it has just those in another order.
std::optional<Result> rearranged(const Result &result, const std::vector<std::string> &columns) {
    const std::vector<std::string> &own = result.table.columns;
    const auto isUnique = [&](const std::string &name) {
        return !name.empty() && std::ranges::count(own, name) == 1;
    };
    if (own == columns || !std::ranges::is_permutation(own, columns) || !std::ranges::all_of(own, isUnique)) {
        return std::nullopt;
    }
    Result changed = result;
    changed.digest = 0;
    for (std::vector<Row> *rows : {&changed.table.rows, &changed.runnersUp}) {
        for (Row &row : *rows) {
            Row cells;
            for (const std::string &name : columns) {
                cells.push_back(std::move(row.at(std::ranges::find(own, name) - own.begin())));
            }
            row = std::move(cells);
        }
    }
    return changed;
}

} // namespace

Agreement compareResults(const Result &first, const Result &second, const Phrase &firstName,
                         const Phrase &secondName) {
    const std::optional<Result> aligned = rearranged(second, first.table.columns);
    const Result &other = aligned ? *aligned : second;
    std::vector<std::vector<int>> rows =
        identifyRows({&first.table.rows, &first.runnersUp, &other.table.rows, &other.runnersUp});
    const ComparedSide ours{first, firstName, std::move(rows[0]), std::move(rows[1])};
    const ComparedSide theirs{other, secondName, std::move(rows[2]), std::move(rows[3])};
    return ours.isKeptWhole() && theirs.isKeptWhole() ? judgeWhole(ours, theirs) : judgePartly(ours, theirs);
}

} // namespace stagelight::trace
