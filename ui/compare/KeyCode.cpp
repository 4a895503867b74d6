#include "ui/compare/KeyCode.h"

#include "engine/pipeline/Links.h"
#include "engine/trace/Totals.h"
#include "ui/document/Languages.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <set>

namespace stagelight {
namespace {

QString textAt(const CompareSheet::Column &column, Span span) {
    return QString::fromStdString(column.text.substr(span.begin, span.end - span.begin));
}

void findCodeLines(CompareSheet::Column &column) {
    const std::string marker = traitsOf(column.language).commentStart.toStdString();
    const std::string_view text = column.text;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        const std::string_view line = text.substr(start, end - start);
        if (const std::size_t first = line.find_first_not_of(" \t\r");
            first != std::string_view::npos && !line.substr(first).starts_with(marker)) {
            column.code.push_back({{static_cast<std::uint32_t>(start),
                                    static_cast<std::uint32_t>(start + line.find_last_not_of(" \t\r") + 1)}});
        }
        start = end + 1;
    }
}

/// The rarest line that makes an RDD or a plan, and of those the one that shuffles.
void chooseKeyLine(CompareSheet::Column &column, const std::map<QString, int> &programsWithLine) {
    std::map<std::uint32_t, std::pair<Span, bool>> calls; // By where they begin, with whether they shuffle.
    for (const trace::Operator &op :
         column.trace ? std::span(column.trace->operators) : std::span<const trace::Operator>()) {
        if (op.kind != trace::Operator::Kind::Action) {
            calls[op.span.begin] = {op.span, calls[op.span.begin].second || trace::isWide(op)};
        }
    }
    std::optional<std::tuple<bool, int, bool>> best;
    for (CompareSheet::CodeLine &line : column.code) {
        const int sharers = programsWithLine.at(textAt(column, line.span).trimmed());
        line.isOwn = sharers == 1;
        const auto first = calls.lower_bound(line.span.begin);
        const auto last = calls.lower_bound(line.span.end);
        const auto wide = std::find_if(first, last, [](const auto &call) { return call.second.second; });
        if (const std::tuple rank(first == last, sharers, wide == last); !best || rank < *best) {
            best = rank;
            column.keyLine = static_cast<int>(&line - column.code.data());
            const Span call = wide != last    ? wide->second.first
                              : first != last ? first->second.first
                                              : line.span;
            const std::uint32_t start =
                call.begin - (call.begin > 0 && column.text[call.begin - 1] == '.' ? 1 : 0);
            column.keyCode = textAt(column, {start, std::max(call.end, line.span.end)}).simplified();
            // `.count()` says little without the `.groupBy(...)` before it.
            if (const QString before =
                    column.keyLine > 0 ? textAt(column, (&line - 1)->span).trimmed() : QString();
                column.keyCode.endsWith("()") && column.keyCode == textAt(column, line.span).trimmed() &&
                before.startsWith(u'.')) {
                column.keyCode.prepend(before);
            }
        }
    }
}

/// Its first call alone, and then that with fewer and fewer of the words between its brackets.
QStringList shorterCalls(const std::string &code, SourceLanguage language) {
    QStringList forms;
    QString closer;
    int depth = 0;
    const auto upTo = [&](std::uint32_t end) { return QString::fromStdString(code.substr(0, end)); };
    for (const Token &token : traitsOf(language).tokenize(code)) {
        const std::string word = code.substr(token.span.begin, token.span.size());
        if (pipeline::isOneOf(word, ") ] }")) {
            if (--depth == 0) {
                forms.prepend(upTo(token.span.end));
                break;
            }
            continue;
        }
        if (depth == 1 && (forms.isEmpty() || code[token.span.begin - 1] == ' ')) {
            forms.prepend(upTo(token.span.begin) + u'…' + closer);
        }
        if (pipeline::isOneOf(word, "( [ {") && depth++ == 0) {
            closer = word == "(" ? ")" : word == "[" ? "]" : " }";
        }
    }
    return forms;
}

} // namespace

void chooseKeyCode(std::vector<CompareSheet::Column> &columns) {
    std::map<QString, int> programsWithLine;
    for (CompareSheet::Column &column : columns) {
        findCodeLines(column);
        std::set<QString> lines;
        for (const CompareSheet::CodeLine &line : column.code) {
            lines.insert(textAt(column, line.span).trimmed());
        }
        std::ranges::for_each(lines, [&](const QString &line) { ++programsWithLine[line]; });
    }
    for (CompareSheet::Column &column : columns) {
        chooseKeyLine(column, programsWithLine);
        if (std::ranges::all_of(column.code, &CompareSheet::CodeLine::isOwn)) {
            std::ranges::for_each(column.code, [](CompareSheet::CodeLine &line) { line.isOwn = false; });
        }
    }
}

QStringList excerptsOf(const QString &code, SourceLanguage language) {
    constexpr qsizetype longestRead = 400;
    static const QRegularExpression query(
        R"(^\.?sql\(.*\b(SELECT)\b(?|.*\b(GROUP BY|JOIN)|.*\b(ORDER BY|WHERE)|.*\b(FROM))\b)",
        QRegularExpression::CaseInsensitiveOption);
    if (const QRegularExpressionMatch found = query.match(code.left(longestRead)); found.hasMatch()) {
        return {code, found.captured(1) + " … " + found.captured(2)};
    }
    return QStringList{code} + shorterCalls(code.left(longestRead).toStdString(), language);
}

} // namespace stagelight
