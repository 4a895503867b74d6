#include "ui/document/Completion.h"

#include "engine/pipeline/Links.h"
#include "engine/trace/Trace.h"
#include "ui/document/Receivers.h"

#include <QString>

#include <algorithm>
#include <cctype>
#include <set>

namespace stagelight {
namespace {

bool startsAsTyped(std::string_view name, std::string_view typed) {
    return QString::fromUtf8(name).startsWith(QString::fromUtf8(typed), Qt::CaseInsensitive);
}

/// Those of the nearest table above the cursor come first.
std::vector<OperationInfo> columnsStarting(std::string_view typed, const trace::Trace *preview,
                                           std::size_t cursor) {
    std::vector<const trace::Preview *> tables;
    for (const trace::Preview &each :
         preview ? std::span(preview->previews) : std::span<const trace::Preview>()) {
        if (each.table) {
            tables.push_back(&each);
        }
    }
    // Distances to what lies below wrap around, and so sort last.
    std::ranges::sort(tables, {}, [&](const trace::Preview *each) {
        return cursor - preview->operators[each->op].span.end;
    });
    std::vector<OperationInfo> columns;
    std::set<std::string_view> seen;
    for (const trace::Preview *each : tables) {
        for (std::size_t i = 0; i < each->table->columns.size(); ++i) {
            if (const std::string &name = each->table->columns[i];
                seen.insert(name).second && startsAsTyped(name, typed)) {
                columns.push_back({.name = name, .description = each->table->types[i]});
            }
        }
    }
    return columns;
}

/// Whether a string that starts at this token would name a column.
bool expectsColumn(const ReceiverGuesser &guesser, int token) {
    using pipeline::isOneOf;
    if (guesser.word(token).starts_with('$') || guesser.word(token - 1) == "$") {
        return true;
    }
    int callee = guesser.openBracket(token) - 1;
    if (isOneOf(guesser.word(callee), "( , = Seq List")) {
        callee = guesser.openBracket(callee + 1) - 1;
    }
    const std::string_view name = guesser.word(callee);
    if (guesser.word(callee - 1) != ".") {
        const Receiver result = guesser.endingAt(callee);
        return result == FrameOwner::Frame || (result == FrameOwner::Column && name != "lit");
    }
    const Receiver owner = guesser.endingAt(callee - 2);
    return owner == FrameOwner::Writer
               ? name == "partitionBy"
               : owner.frameOwner() && owner != FrameOwner::Session && owner != FrameOwner::Reader &&
                     owner != FrameOwner::Column && !isOneOf(name, "lit alias as toDF hint explain") &&
                     !name.ends_with("View");
}

Completion completeString(const ReceiverGuesser &guesser, std::size_t cursor, const trace::Trace *preview) {
    const int last = static_cast<int>(guesser.tokens().size()) - 1;
    const std::string_view string = guesser.word(last);
    const std::size_t quote = string.find_first_of("\"'");
    if (quote == std::string_view::npos || string.find(string[quote], quote + 1) != std::string_view::npos ||
        !expectsColumn(guesser, last)) {
        return {};
    }
    Completion completion{.typedLength = string.size() - quote - 1,
                          .methods = columnsStarting(string.substr(quote + 1), preview, cursor)};
    completion.columnCount = completion.methods.size();
    return completion;
}

bool isPlainWord(std::string_view name) {
    return !name.empty() && std::isalpha(static_cast<unsigned char>(name.front())) != 0 &&
           std::ranges::all_of(
               name, [](char c) { return c == '_' || std::isalnum(static_cast<unsigned char>(c)) != 0; });
}

} // namespace

Completion completionAfter(std::string_view before, SourceLanguage language, const trace::Trace *preview) {
    const ReceiverGuesser guesser(before, language);
    if (guesser.tokens().empty() || guesser.tokens().back().span.end != before.size()) {
        return {};
    }
    int last = static_cast<int>(guesser.tokens().size()) - 1;
    const Token::Kind kind = guesser.tokens().back().kind;
    if (kind == Token::Kind::String || kind == Token::Kind::Invalid) {
        return completeString(guesser, before.size(), preview);
    }
    // The start of a name may be a keyword, as `for` is of `foreach`.
    const std::string_view typed =
        kind == Token::Kind::Name || kind == Token::Kind::Keyword ? guesser.word(last--) : "";
    const bool isMember =
        guesser.word(last) == "." && guesser.tokens()[last].span.end + typed.size() == before.size();
    const bool isFunction = !typed.empty() && guesser.word(last) != "." && guesser.hasFunction(typed);
    const Receiver receiver = isMember     ? guesser.endingAt(last - 1)
                              : isFunction ? Receiver(FrameOwner::Functions)
                                           : CoreOwner::Other;

    std::vector<OperationInfo> methods = methodsOf(receiver, language);
    std::erase_if(methods, [&](const OperationInfo &method) {
        return method.name.starts_with('_') || !startsAsTyped(method.name, typed) ||
               (receiver == FrameOwner::Column && !isPlainWord(method.name));
    });
    std::ranges::stable_sort(methods, {}, &OperationInfo::name);
    const auto repeats = std::ranges::unique(methods, {}, &OperationInfo::name);
    methods.erase(repeats.begin(), repeats.end());

    Completion completion{.typedLength = typed.size()};
    // Inside another call, PySpark's `df.` most often leads to a column.
    if (receiver == FrameOwner::Frame && language == SourceLanguage::Python &&
        guesser.word(last - 1) != ")" && guesser.openBracket(last) > 0) {
        completion.methods = columnsStarting(typed, preview, before.size());
        std::erase_if(completion.methods,
                      [](const OperationInfo &column) { return !isPlainWord(column.name); });
        completion.columnCount = completion.methods.size();
    }
    completion.methods.insert(completion.methods.end(), methods.begin(), methods.end());
    return completion;
}

} // namespace stagelight
