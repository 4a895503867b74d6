#include "engine/trace/ChartComments.h"

#include "engine/syntax/ParseResult.h"
#include "engine/syntax/Walk.h"
#include "engine/syntax/python/PythonParser.h"
#include "engine/syntax/python/PythonTokens.h"
#include "engine/syntax/scala/ScalaParser.h"
#include "engine/syntax/scala/ScalaTokens.h"

#include <algorithm>

namespace stagelight::trace {
namespace {

constexpr std::string_view chartKeyword = "chart:";

std::string_view commentMark(SourceLanguage language) {
    return language == SourceLanguage::Scala ? "//" : "#";
}

std::vector<Token> tokensIn(const std::string &text, SourceLanguage language) {
    return language == SourceLanguage::Scala ? tokenizeScala(text) : tokenizePython(text);
}

/// Where its settings start, if the token is a chart comment.
std::optional<std::uint32_t> settingsStart(const SourceFile &source, const Token &token,
                                           SourceLanguage language) {
    const std::string_view text = source.text(token.span);
    if (token.kind != Token::Kind::Comment || !text.starts_with(commentMark(language))) {
        return std::nullopt;
    }
    const std::size_t word = text.find_first_not_of(" \t", commentMark(language).size());
    if (word == std::string_view::npos || !text.substr(word).starts_with(chartKeyword)) {
        return std::nullopt;
    }
    return token.span.begin + static_cast<std::uint32_t>(word + chartKeyword.size());
}

/// The comment with the blanks before it, and with the end of its line if it has that to itself.
Span withItsRoom(const SourceFile &source, Span comment) {
    const int line = source.locate(comment.begin).line;
    const std::string_view before = source.text({source.line(line).begin, comment.begin});
    const auto code = static_cast<std::uint32_t>(before.find_last_not_of(" \t") + 1);
    return {source.line(line).begin + code,
            code == 0 && line < source.lineCount() ? source.line(line + 1).begin : comment.end};
}

void gatherStatements(const ast::Body &body, std::vector<Span> &spans) {
    const ExpressionVisitor descend = [&](const ast::Expression &expression) {
        if (const auto *block = expression.as<ast::Block>()) {
            gatherStatements(block->body, spans);
        } else {
            forEachChild(expression, descend);
        }
    };
    for (const ast::Statement &statement : body) {
        spans.push_back(statement.span);
        forEachExpression(statement, descend);
        forEachBody(statement, [&](const ast::Body &inner) { gatherStatements(inner, spans); });
    }
}

} // namespace

ChartComments::ChartComments(std::string text, SourceLanguage language, std::vector<Span> actions)
    : source({}, std::move(text)), language(language), actions(std::move(actions)) {
    std::ranges::sort(this->actions);
    this->actions.erase(std::ranges::unique(this->actions).begin(), this->actions.end());
    const ParseResult parsed =
        language == SourceLanguage::Scala ? parseScala(source.text()) : parsePython(source.text());
    isParsed = !parsed.error;
    gatherStatements(parsed.program, statements);

    std::optional<Span> lastCode;
    std::size_t firstUnowned = 0;
    for (const Token &token : tokensIn(source.text(), language)) {
        tokens.push_back(token.span);
        if (const std::optional<std::uint32_t> start = settingsStart(source, token, language)) {
            Comment &comment = comments.emplace_back(
                Comment{token.span, 0, readChartSettings(source.text({*start, token.span.end}))});
            if (comment.read.error) {
                Span &bad = comment.read.error->span;
                bad = {*start + bad.begin, *start + bad.end};
            }
            if (lastCode && source.locate(lastCode->end).line == source.locate(token.span.begin).line) {
                comment.owner = ownerAt(lastCode->begin);
                firstUnowned = comments.size();
            }
        } else if (token.kind != Token::Kind::Comment) {
            lastCode = token.span;
            for (; firstUnowned < comments.size(); ++firstUnowned) {
                comments[firstUnowned].owner = ownerAt(token.span.begin);
            }
        }
    }
}

int ChartComments::ownerAt(std::uint32_t offset) const {
    const auto innermost = std::find_if(statements.rbegin(), statements.rend(),
                                        [&](Span each) { return each.contains(offset); });
    return innermost == statements.rend() ? 0 : source.locate(innermost->begin).line;
}

int ChartComments::ordinalOf(Span action) const {
    const int owner = ownerAt(action.begin);
    const auto first = std::ranges::lower_bound(actions, source.line(owner).begin, {}, &Span::begin);
    return 1 + static_cast<int>(std::count_if(first, std::ranges::lower_bound(actions, action),
                                              [&](Span each) { return ownerAt(each.begin) == owner; }));
}

const ChartComments::Comment *ChartComments::commentOf(Span action) const {
    const int owner = comments.empty() ? 0 : ownerAt(action.begin);
    if (owner == 0) {
        return nullptr;
    }
    const int ordinal = ordinalOf(action);
    const auto found = std::find_if(comments.rbegin(), comments.rend(), [&](const Comment &each) {
        return each.owner == owner && each.read.settings.action == ordinal;
    });
    return found == comments.rend() ? nullptr : &*found;
}

std::optional<ReadSettings> ChartComments::settingsOf(Span action) const {
    const Comment *comment = commentOf(action);
    return comment ? std::optional(comment->read) : std::nullopt;
}

std::optional<TextEdit> ChartComments::edit(Span action, ChartSettings settings) const {
    const int owner = ownerAt(action.begin);
    if (owner == 0) {
        return std::nullopt;
    }
    settings.action = ordinalOf(action);
    const std::string written = writeChartSettings(settings);
    const std::string comment = std::string(commentMark(language)) + ' ' + std::string(chartKeyword) +
                                (written.empty() ? "" : " ") + written;
    if (const Comment *existing = commentOf(action)) {
        return TextEdit{existing->span, comment};
    }
    const Span line = source.line(owner);
    const std::string_view code = source.text(line);
    const std::string_view indent = code.substr(0, code.find_first_not_of(" \t"));
    const bool isInToken = std::ranges::any_of(
        tokens, [&](Span each) { return each.begin < line.begin && each.end > line.begin; });
    const bool isJoined = owner > 1 && source.text(source.line(owner - 1)).ends_with('\\');
    if (isInToken || isJoined || ownerAt(line.begin + static_cast<std::uint32_t>(indent.size())) != owner) {
        // The statement starts in the middle of something else, so the comment goes after its line.
        const bool endsFreely = !code.ends_with('\\') && std::ranges::none_of(tokens, [&](Span each) {
            return each.contains(line.end);
        });
        const TextEdit after{{line.end, line.end}, "  " + comment};
        std::string edited = source.text();
        applyEdits(edited, {after});
        return endsFreely && action.end <= line.end &&
                       ChartComments(edited, language, actions).settingsOf(action)
                   ? std::optional(after)
                   : std::nullopt;
    }
    const std::string_view lineEnd =
        source.lineCount() > 1 ? source.text({source.line(1).end, source.line(2).begin}) : "\n";
    return TextEdit{{line.begin, line.begin}, std::string(indent) + comment + std::string(lineEnd)};
}

std::optional<Span> ChartComments::spanOf(Span action) const {
    const Comment *comment = commentOf(action);
    return comment ? std::optional(comment->span) : std::nullopt;
}

TextEdit ChartComments::removalAt(Span comment) const {
    return {withItsRoom(source, comment), {}};
}

std::vector<TextEdit> chartCommentRemovals(const std::string &text, SourceLanguage language) {
    std::vector<TextEdit> edits;
    if (text.find(chartKeyword) != std::string::npos) {
        const SourceFile source({}, text);
        for (const Token &token : tokensIn(text, language)) {
            if (settingsStart(source, token, language)) {
                edits.push_back({withItsRoom(source, token.span), {}});
            }
        }
    }
    return edits;
}

} // namespace stagelight::trace
