#include "engine/syntax/PastedText.h"

#include "engine/syntax/LineScanner.h"
#include "engine/syntax/python/PythonParser.h"

#include <algorithm>

namespace stagelight {
namespace {

using TextAfterPrompt = std::optional<std::string_view>;

TextAfterPrompt afterPromptWord(std::string_view line, std::string_view prompt) {
    if (!line.starts_with(prompt) || (line.size() > prompt.size() && line[prompt.size()] != ' ')) {
        return std::nullopt;
    }
    return line.substr(std::min(prompt.size() + 1, line.size()));
}

TextAfterPrompt afterCellPrompt(std::string_view line) {
    const std::size_t close = line.find_first_not_of("0123456789 *", std::string_view("In [").size());
    return line.starts_with("In [") && close != std::string_view::npos
               ? afterPromptWord(line.substr(close), "]:")
               : std::nullopt;
}

TextAfterPrompt afterFirstPrompt(const TextLine &line, SourceLanguage language) {
    const TextAfterPrompt code =
        afterPromptWord(line.afterIndent(), language == SourceLanguage::Python ? ">>>" : "scala>");
    return code ? code : afterCellPrompt(line.afterIndent());
}

TextAfterPrompt afterContinuationPrompt(const TextLine &line, SourceLanguage language) {
    if (const TextAfterPrompt code = afterPromptWord(line.afterIndent(), "...:")) {
        return code;
    }
    if (language == SourceLanguage::Python) {
        return afterPromptWord(line.afterIndent(), "...");
    }
    return line.indent().empty() ? std::nullopt : afterPromptWord(line.afterIndent(), "|");
}

/// Reads a shell's transcript line by line, and tells what was typed from what was answered.
class Transcript {
public:
    explicit Transcript(SourceLanguage language) : language(language), scanner(language) {}

    std::string convert(const TextLine &line) {
        const TextAfterPrompt code = codeOf(line);
        if (!code) {
            state = State::Answer;
            return line.afterIndent().empty() ? "" : commented(line.text, language);
        }
        if (language == SourceLanguage::Scala && state == State::Typed && code->starts_with(':') &&
            scanner.atLogicalLine()) {
            state = code->starts_with(":pa") ? State::Block : State::Answer;
            return commented(*code, language);
        }
        scanner.scan(*code);
        return std::string(*code);
    }

private:
    enum class State : std::uint8_t {
        Block,  ///< Lines without prompts are code: at the start, in a notebook's cell and after `:paste`.
        Typed,  ///< The last line was typed at a prompt.
        Answer, ///< The shell is answering.
    };

    TextAfterPrompt codeOf(const TextLine &line) {
        if (const TextAfterPrompt code = scanner.inText() ? std::nullopt : afterFirstPrompt(line, language)) {
            state = code->empty() && afterCellPrompt(line.afterIndent()) ? State::Block : State::Typed;
            promptIndent = line.indent().size();
            promptless = false;
            return code;
        }
        if (state == State::Block) {
            const bool ends = line.afterIndent().starts_with("Out[") ||
                              line.afterIndent().starts_with("// Exiting paste mode");
            if (ends && !scanner.inText()) {
                return std::nullopt;
            }
            return line.text;
        }
        if (state == State::Answer) {
            return std::nullopt;
        }
        if (const TextAfterPrompt code = afterContinuationPrompt(line, language)) {
            promptless = false;
            return code;
        }
        // Handouts often leave out the continuation prompts.
        const bool isIndented = line.indent().size() > promptIndent;
        promptless =
            !scanner.atLogicalLine() ||
            (isIndented && (promptless || scanner.lastCode() == ':' || line.afterIndent().starts_with('.')));
        return promptless ? TextAfterPrompt(line.text) : std::nullopt;
    }

    SourceLanguage language;
    LineScanner scanner;
    State state = State::Block;
    std::size_t promptIndent = 0;
    bool promptless = false; ///< Whether the last line went on with a statement without a prompt.
};

/// Web pages keep indents in shape with no-break spaces.
std::string withPlainIndents(std::string_view text, SourceLanguage language) {
    constexpr std::string_view noBreakSpace = "\xC2\xA0";
    std::string plain;
    LineScanner scanner(language);
    for (const TextLine &line : splitLines(text)) {
        std::string_view rest = line.text;
        while (!scanner.inText() && (rest.starts_with(noBreakSpace) || rest.starts_with(' '))) {
            rest.remove_prefix(rest.starts_with(' ') ? 1 : noBreakSpace.size());
            plain += ' ';
        }
        plain.append(rest).append(line.end);
        scanner.scan(line.text);
    }
    return plain;
}

/// How many characters of indent each statement should lose: all that no block accounts for.
class IndentLevels {
public:
    std::size_t excessOf(std::size_t width, bool opensBlock) {
        bool leftBlock = false;
        for (; width < levels.back().width; levels.pop_back()) {
            leftBlock = levels.back().isBlock;
        }
        const Level outer = levels.back();
        if (width > outer.width) {
            // A line between a block and its head could belong to either, so it is left for the parser to
            // report.
            const bool isBlock = opensBlock || leftBlock;
            levels.push_back({width, isBlock ? outer.excess : outer.excess + width - outer.width, isBlock});
        }
        return levels.back().excess;
    }

private:
    struct Level {
        std::size_t width = 0;
        std::size_t excess = 0;
        bool isBlock = false;
    };
    std::vector<Level> levels{Level()};
};

std::string withoutStrayIndents(std::string_view text) {
    std::string tidy;
    LineScanner scanner(SourceLanguage::Python);
    IndentLevels levels;
    std::size_t excess = 0;
    const auto add = [&](const TextLine &line, std::size_t cut) {
        tidy.append(line.text.substr(std::min(cut, line.indent().size()))).append(line.end);
    };
    std::vector<TextLine> comments; // They move with the statement that follows them.
    const auto addComments = [&] {
        for (const TextLine &comment : comments) {
            add(comment, excess);
        }
        comments.clear();
    };
    for (const TextLine &line : splitLines(text)) {
        const std::string_view start = line.afterIndent();
        if (scanner.atLogicalLine() && (start.empty() || start.starts_with('#'))) {
            comments.push_back(line);
            continue;
        }
        // A call that has lost its backslash is no better off at the margin.
        const bool isChained = start.starts_with('.') && !start.starts_with("...");
        if (scanner.atLogicalLine() && !isChained) {
            excess = levels.excessOf(line.indent().size(), scanner.lastCode() == ':');
        }
        addComments();
        add(line, scanner.inText() ? 0 : excess);
        scanner.scan(line.text);
    }
    addComments();
    return tidy;
}

} // namespace

std::optional<std::string> tidyPasted(std::string_view text, SourceLanguage language) {
    const auto isValidPython = [&](std::string_view code) {
        return language == SourceLanguage::Python && !parsePython(code).error;
    };
    if (isValidPython(text)) {
        return std::nullopt;
    }
    const std::string plain = withPlainIndents(text, language);
    std::string tidy;
    Transcript transcript(language);
    for (const TextLine &line : splitLines(plain)) {
        tidy.append(transcript.convert(line)).append(line.end);
    }
    if (language == SourceLanguage::Python && !isValidPython(tidy)) {
        tidy = withoutStrayIndents(tidy);
    }
    return tidy == text ? std::nullopt : std::optional(std::move(tidy));
}

} // namespace stagelight
