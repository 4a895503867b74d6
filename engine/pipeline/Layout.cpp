#include "engine/pipeline/Layout.h"

#include "engine/pipeline/Idioms.h"
#include "engine/pipeline/Lines.h"

#include <algorithm>
#include <cctype>

namespace stagelight::pipeline {
namespace {

constexpr std::uint32_t longLine = 88;

TextEdit insertion(std::uint32_t offset, std::string text) {
    return {.span = {offset, offset}, .replacement = std::move(text)};
}

std::uint32_t dotOf(const Program &program, const MethodCall &link) {
    return nextToken(program, link.receiver->outerSpan.end);
}

/// Whether the line that an offset is on is continued by a backslash right after it.
bool isContinued(const Program &program, std::uint32_t offset) {
    return program.source.text()[skip(program, offset, blanks)] == '\\';
}

/// The comments within a span, as lines to put at the start of the line at `offset`.
std::string commentLines(const Program &program, Span span, std::uint32_t offset) {
    std::string lines;
    for (const Span comment : program.commentsWithin(span)) {
        lines += indentAt(program, offset) + program.text(comment) + lineEnd(program);
    }
    return lines;
}

/// Moves the comments of text that is about to be removed to above its statement.
void rescueComments(const Program &program, const ast::Statement &statement, Span removed, Edits &edits) {
    if (std::string lines = commentLines(program, removed, statement.span.begin); !lines.empty()) {
        edits.push_back(insertion(lineAt(program, statement.span.begin).begin, std::move(lines)));
    }
}

/// Where a statement's lines begin, with the comment lines right above it.
std::uint32_t beginWithComments(const Program &program, const ast::Statement &statement) {
    const SourceFile &source = program.source;
    int line = source.locate(statement.span.begin).line;
    for (; line > 1; --line) {
        const auto above = program.commentsWithin(source.line(line - 1));
        if (above.empty() || !startsLine(program, above.front().begin) ||
            !endsCode(program, above.front().begin)) {
            break;
        }
    }
    return source.line(line).begin;
}

/// Whole lines with one line end: their own or, on the file's last line, the one before them.
Span withOneLineEnd(const Program &program, Span lines) {
    const SourceFile &source = program.source;
    const int first = source.locate(lines.begin).line;
    const int last = source.locate(lines.end).line;
    if (last < source.lineCount()) {
        return {lines.begin, source.line(last + 1).begin};
    }
    return {first > 1 ? source.line(first - 1).end : lines.begin, lines.end};
}

/// Whether a chain is broken between its links in a way that needs brackets around it.
bool needsBrackets(const Program &program, const ast::Expression &chain) {
    if (!program.spelling.bracketsChains) {
        const auto link = methodCall(chain);
        return link && link->isInfix() && !lineAt(program, chain.span.begin).contains(chain.span);
    }
    const auto *call = chain.as<ast::Call>();
    const auto *link = (call ? *call->callee : chain).as<ast::Attribute>();
    if (!link) {
        return false;
    }
    const std::string gap =
        program.text({link->object->outerSpan.end, call ? call->parentheses.begin : chain.span.end});
    const bool isBroken = gap.find_first_of("\r\n") != std::string::npos &&
                          (gap.find('\\') == std::string::npos || gap.find('#') != std::string::npos);
    return isBroken ||
           (link->object->span == link->object->outerSpan && needsBrackets(program, *link->object));
}

/// Whether a dot after an expression would apply to all of it.
bool takesDot(const ast::Expression &expression) {
    const auto *call = expression.as<ast::Call>();
    return call ? call->form != ast::Call::Form::Infix
                : expression.as<ast::Name>() || expression.as<ast::Attribute>() ||
                      expression.as<ast::Subscript>();
}

/// Replaces the text between two tokens, keeping any comments there.
TextEdit closingUp(const Program &program, Span gap, const std::string &text) {
    return program.commentsWithin(gap).empty() ? TextEdit{gap, text} : insertion(gap.begin, text);
}

/// Puts a dot after an expression, and first brackets around it if it needs them.
Edits addDot(const Program &program, const ast::Expression &receiver, std::uint32_t gapEnd,
             const std::string &call) {
    const Span gap{receiver.outerSpan.end, gapEnd};
    if (takesDot(receiver) || receiver.span != receiver.outerSpan) {
        return {closingUp(program, gap, "." + call)};
    }
    return {insertion(receiver.span.begin, "("), closingUp(program, gap, ")." + call)};
}

/// Where the closing brackets after an offset end, if nothing but a comment follows them on the line.
std::optional<std::uint32_t> afterClosingBrackets(const Program &program, std::uint32_t offset) {
    const std::uint32_t end = skip(program, offset, ")");
    return endsCode(program, skip(program, end, blanks)) ? std::optional(end) : std::nullopt;
}

} // namespace

std::string fitted(const Program &program, std::uint32_t offset, std::string_view code) {
    const std::string indent = indentAt(program, offset);
    std::string text;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (code[i] == '\n' && code.substr(i + 1).starts_with(program.spelling.indent)) {
            text += lineEnd(program) + deeper(program, indent);
            i += program.spelling.indent.size();
        } else {
            text += code[i] == '\n' ? lineEnd(program) + indent : std::string(1, code[i]);
        }
    }
    return text;
}

std::string withLineEnds(const Program &program, std::string_view code) {
    const std::string end = lineEnd(program);
    std::string text;
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (!code.substr(i).starts_with("\r\n")) {
            text += code[i] == '\n' || code[i] == '\r' ? end : std::string(1, code[i]);
        }
    }
    return text;
}

Edits insertAfter(const Program &program, const ast::Statement &statement, const std::string &code) {
    if (!ownsItsLines(program, statement.span)) {
        return {insertion(statement.span.end, "; " + code)};
    }
    return {insertion(lineAt(program, statement.span.end).end,
                      lineEnd(program) + indentAt(program, statement.span.begin) + code)};
}

Edits insertBefore(const Program &program, const ast::Statement &statement, const std::string &code) {
    const std::uint32_t begin = statement.span.begin;
    return {insertion(
        begin, code + (startsLine(program, begin) ? lineEnd(program) + indentAt(program, begin) : "; "))};
}

Edits appendLines(const Program &program, const std::string &lines) {
    const Span last = program.source.line(program.source.lineCount());
    const std::string gap = program.body.empty() && program.comments.empty() ? ""
                            : last.empty()                                   ? "\n"
                                                                             : "\n\n";
    return {insertion(last.end, withLineEnds(program, gap + lines))};
}

Edits removeStatements(const Program &program, Place first, int count) {
    const ast::Body &body = *first.body;
    const ast::Statement *last = first.statement + count - 1;
    Span span{first.statement->span.begin, last->span.end};
    TextEdit edit{.span = span};
    if (count == std::ssize(body) && &body != &program.body && !program.spelling.emptyBody.empty()) {
        edit.replacement = program.spelling.emptyBody;
    } else if (ownsItsLines(program, span)) {
        const Span lines{lineAt(program, span.begin).begin, lineAt(program, span.end).end};
        std::string comments = commentLines(program, lines, span.begin);
        if (comments.empty()) {
            return {{.span = withOneLineEnd(program, lines)}};
        }
        comments.resize(comments.size() - lineEnd(program).size());
        return {{.span = lines, .replacement = std::move(comments)}};
    } else if (const bool followed = !endsCode(program, skip(program, span.end, " \t\f;"));
               followed && last != &body.back()) {
        edit.span.end = (last + 1)->span.begin;
    } else if (first.statement != &body.front()) {
        edit.span.begin = (first.statement - 1)->span.end;
    }
    Edits edits{edit};
    rescueComments(program, *first.statement, edit.span, edits);
    return edits;
}

Edits moveAbove(const Program &program, const ast::Statement &moved, const ast::Statement &anchor) {
    if (!ownsItsLines(program, moved.span) || !startsLine(program, anchor.span.begin)) {
        return {};
    }
    const Span lines{beginWithComments(program, moved), lineAt(program, moved.span.end).end};
    return {insertion(beginWithComments(program, anchor), program.text(lines) + lineEnd(program)),
            {.span = withOneLineEnd(program, lines)}};
}

Edits withParentheses(const Program &program, const MethodCall &link, const ast::Call &list) {
    const Span arguments = list.parentheses;
    const bool hasThem = program.source.text(arguments).starts_with('(');
    Edits edits;
    if (list.form == ast::Call::Form::Infix) {
        edits = addDot(program, *link.receiver, link.span.begin, "");
        if (arguments.empty()) {
            return edits; // `rdd keys` would not compile with parentheses.
        }
    } else if (hasThem) {
        return {};
    }
    // The operand in `a union (b).keys` only starts with a bracket.
    const bool isEnclosed =
        hasThem && (list.arguments.size() != 1 || list.arguments[0].value->span != arguments);
    edits.push_back(closingUp(program, {list.callee->span.end, arguments.begin}, isEnclosed ? "" : "("));
    if (!isEnclosed) {
        edits.push_back(insertion(arguments.end, ")"));
    }
    return edits;
}

bool continuesOnNextLine(const Program &program, const ast::Expression &expression) {
    const std::uint32_t next = nextToken(program, expression.span.end);
    return program.source.text()[next] == '.' && startsLine(program, next);
}

Edits appendLink(const Program &program, const ast::Expression &receiver, const std::string &call) {
    const std::uint32_t end = receiver.span.end;
    const auto newLine = [&](std::uint32_t dot) {
        return lineEnd(program) + indentAt(program, dot) + "." + call;
    };
    if (!takesDot(receiver)) {
        return addDot(program, receiver, receiver.outerSpan.end, call);
    }
    if (continuesOnNextLine(program, receiver)) {
        const bool endsLine = isContinued(program, end) || endsCode(program, skip(program, end, blanks));
        return {insertion(endsLine ? lineAt(program, end).end : end,
                          newLine(nextToken(program, end)) + (isContinued(program, end) ? " \\" : ""))};
    }
    const auto link = methodCall(receiver);
    if (!link || !startsLine(program, dotOf(program, *link))) {
        return {insertion(end, "." + call)};
    }
    const std::string line = newLine(dotOf(program, *link));
    if (isContinued(program, link->receiver->outerSpan.end)) {
        return {insertion(end, " \\" + line)};
    }
    if (const auto comment = commentOnLink(program, receiver)) {
        // The comment stays with the link that it is about, and the closing brackets move down.
        const Span brackets{end, skip(program, end, ")")};
        return {{.span = brackets}, insertion(comment->end, line + program.text(brackets))};
    }
    return {insertion(end, line)};
}

Edits removeLink(const Program &program, const ast::Statement &statement, const ast::Expression &receiver,
                 const ast::Expression &link) {
    const Span gap{receiver.outerSpan.end, nextToken(program, receiver.outerSpan.end)};
    const Span own{gap.end, link.span.end};
    const Span line{lineAt(program, own.begin).begin, lineAt(program, own.end).end};
    const std::uint32_t next = skip(program, own.end, blanks);
    const auto gapComments = program.commentsWithin(gap);
    Edits edits;
    if (startsLine(program, own.begin) && !isContinued(program, gap.begin) && endsCode(program, next) &&
        own.end < statement.span.end) {
        edits = {{.span = next == line.end ? withOneLineEnd(program, line) : Span{own.begin, next}}};
    } else if (gapComments.empty()) {
        edits = {{.span = {gap.begin, own.end}}};
    } else if (afterClosingBrackets(program, own.end) == line.end) {
        // The closing brackets move up, to before the comments.
        edits = {insertion(gap.begin, program.text({own.end, line.end})),
                 {.span = {gapComments.back().end, line.end}}};
    } else {
        edits = {{.span = own}};
    }
    rescueComments(program, statement, own, edits);
    return edits;
}

Edits spreadChain(const Program &program, const ast::Expression &chain) {
    const Span line = lineAt(program, chain.span.begin);
    if (chain.span != chain.outerSpan || !line.contains(chain.span)) {
        return {};
    }
    const std::string lineBreak = lineEnd(program) + deeper(program, indentAt(program, chain.span.begin));
    Edits edits;
    for (auto link = methodCall(chain); link && usualMaker(*link) == Holder::Nothing;
         link = methodCall(*link->receiver)) {
        if (link->isInfix() ||
            !program.commentsWithin({link->receiver->outerSpan.end, link->span.begin}).empty()) {
            return {};
        }
        edits.push_back(
            {.span = {link->receiver->outerSpan.end, dotOf(program, *link)}, .replacement = lineBreak});
    }
    if (edits.size() < 2 || (edits.size() > 2 && line.size() <= longLine)) {
        return {};
    }
    if (program.spelling.bracketsChains) {
        edits.push_back(insertion(chain.span.begin, "("));
        edits.push_back(insertion(chain.span.end, ")"));
    }
    return edits;
}

Edits breakBefore(const Program &program, const MethodCall &link) {
    const auto before = methodCall(*link.receiver);
    if (!before || !startsLine(program, dotOf(program, *before)) ||
        startsLine(program, dotOf(program, link)) || isContinued(program, before->receiver->outerSpan.end)) {
        return {};
    }
    return {insertion(dotOf(program, link), lineEnd(program) + indentAt(program, dotOf(program, *before)))};
}

Edits splitOff(const Program &program, const ast::Statement &statement, const ast::Expression &part,
               const std::string &name) {
    const std::string text = program.text(part.span);
    std::string code =
        program.spelling.assignment(name, needsBrackets(program, part) ? "(" + text + ")" : text);
    Span replaced = part.outerSpan;
    if (!program.commentsWithin({replaced.begin, part.span.begin}).empty() ||
        !program.commentsWithin({part.span.end, replaced.end}).empty()) {
        replaced = part.span;
    } else if (const auto comment = commentOnLink(program, part);
               comment && continuesOnNextLine(program, part) && startsLine(program, statement.span.begin)) {
        code += program.text({part.span.end, comment->end});
        replaced.end = comment->end;
    }
    Edits edits = insertBefore(program, statement, code);
    // Its brackets may have been all that parted it from a word.
    const auto apart = [&](std::uint32_t offset) {
        return std::isalnum(static_cast<unsigned char>(program.source.text()[offset])) != 0 ? " " : "";
    };
    edits.push_back(
        {.span = replaced,
         .replacement = (replaced.begin > 0 ? apart(replaced.begin - 1) : "") + name + apart(replaced.end)});
    return edits;
}

std::optional<Span> commentOnLink(const Program &program, const ast::Expression &link) {
    const auto call = methodCall(link);
    if (!call || !startsLine(program, dotOf(program, *call)) ||
        !afterClosingBrackets(program, link.span.end)) {
        return std::nullopt;
    }
    const auto comments = program.commentsWithin({link.span.end, lineAt(program, link.span.end).end});
    return comments.empty() ? std::nullopt : std::optional(comments.front());
}

Edits addComment(const Program &program, const ast::Statement &statement, const ast::Expression &link,
                 const std::string &comment) {
    const std::uint32_t end = lineAt(program, link.span.end).end;
    if (afterClosingBrackets(program, link.span.end) == end) {
        return {insertion(end, "  " + comment)};
    }
    const std::uint32_t begin = statement.span.begin;
    return {insertion(lineAt(program, begin).begin, indentAt(program, begin) + comment + lineEnd(program))};
}

Edits addArgument(const ast::Call &call, const std::string &code) {
    return {call.arguments.empty() ? insertion(call.parentheses.begin + 1, code)
                                   : insertion(call.arguments.back().span.end, ", " + code)};
}

Edits removeArgument(const Program &program, const ast::Statement &statement, const ast::Call &call,
                     const ast::Argument &argument) {
    Span span{call.parentheses.begin + 1, call.parentheses.end - 1};
    if (&argument != &call.arguments.front()) {
        span = {(&argument - 1)->span.end, argument.span.end};
    } else if (call.arguments.size() > 1) {
        span = {argument.span.begin, (&argument + 1)->span.begin};
    }
    Edits edits{{.span = span}};
    rescueComments(program, statement, span, edits);
    return edits;
}

} // namespace stagelight::pipeline
