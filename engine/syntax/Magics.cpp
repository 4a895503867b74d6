#include "engine/syntax/Magics.h"

#include "engine/syntax/Words.h"

#include <algorithm>
#include <cctype>

namespace stagelight {
namespace {

/// Whether the magic only measures or forwards the code that it is given.
bool keepsItsCode(std::string_view name, SourceLanguage language) {
    return isAmong(name, {"time", "timeit", "prun", "capture", "spark"}) || name == languageName(language) ||
           (language == SourceLanguage::Python && isAmong(name, {"pyspark", "py", "python3"}));
}

std::string_view afterFirstWord(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(" \t", text.find_first_of(" \t")), text.size()));
}

/// The statement after `%time` and its like, past options such as `-n 10`.
std::string_view statementOfMagic(std::string_view line) {
    std::string_view rest = afterFirstWord(line);
    while (rest.size() > 1 && rest[0] == '-' && std::isalpha(static_cast<unsigned char>(rest[1]))) {
        const bool valueFollows = isAmong(rest.substr(0, 3), {"-n ", "-r ", "-p "});
        rest = afterFirstWord(valueFollows ? afterFirstWord(rest) : rest);
    }
    return rest;
}

/// Whether only the notebook, not the language, understands a line that starts a statement.
bool isNotebookCommand(std::string_view line, SourceLanguage language) {
    if (!magicName(line).empty()) {
        return true;
    }
    const bool asksForHelp = line.ends_with('?') && line.find_first_of(" #'\"") == std::string_view::npos;
    return language == SourceLanguage::Python &&
           (line.starts_with('!') || line.starts_with('?') || asksForHelp ||
            line.starts_with("pip install ") || line.starts_with("conda install "));
}

} // namespace

std::string magicName(std::string_view text) {
    if (!text.starts_with('%')) {
        return {};
    }
    std::string name;
    for (const unsigned char character : text.substr(text.starts_with("%%") ? 2 : 1)) {
        if (!std::isalpha(character) && (name.empty() || (!std::isdigit(character) && character != '_'))) {
            break;
        }
        name += static_cast<char>(std::tolower(character));
    }
    return name;
}

bool isForeignLineMagic(std::string_view name) {
    return isAmong(name, {"sql", "sparksql", "scala", "python", "r", "run", "load"});
}

std::string languageName(SourceLanguage language) {
    return language == SourceLanguage::Python ? "python" : "scala";
}

std::string cellLanguage(std::span<const TextLine> lines, SourceLanguage notebook) {
    const auto first =
        std::ranges::find_if(lines, [](const TextLine &line) { return !line.afterIndent().empty(); });
    const std::string_view start = first == lines.end() ? "" : first->afterIndent();
    const std::string name = magicName(start);
    // Databricks chooses a whole cell's language with a single percent sign.
    const bool rulesCell =
        start.starts_with("%%") || isAmong(name, {"md", "sql", "scala", "python", "py", "r", "sh", "fs"});
    if (name.empty() || !rulesCell || keepsItsCode(name, notebook)) {
        return languageName(notebook);
    }
    return name == "md" ? "markdown" : name;
}

NotebookCell::Kind cellKind(std::string_view language, SourceLanguage notebook) {
    if (language == languageName(notebook)) {
        return NotebookCell::Kind::Code;
    }
    return isAmong(language, {"markdown", "raw", "html", "latex", "svg", "javascript", "js", "sh", "bash",
                              "shell", "cmd", "fs", "pip", "conda", "configure", "info", "init_spark"})
               ? NotebookCell::Kind::SetAside
               : NotebookCell::Kind::Foreign;
}

std::string withoutMagics(std::span<const TextLine> lines, SourceLanguage language) {
    std::string code;
    LineScanner scanner(language);
    bool commandGoesOn = false;
    for (const TextLine &line : lines) {
        const std::string_view start = line.afterIndent();
        std::string converted(line.text);
        if (commandGoesOn) {
            converted = commented(line.text, language);
            commandGoesOn = start.ends_with('\\');
        } else if (scanner.atLogicalLine() && isNotebookCommand(start, language)) {
            const bool keepsCode = keepsItsCode(magicName(start), language);
            converted = line.indent();
            if (keepsCode && !start.starts_with("%%") && !statementOfMagic(start).empty()) {
                converted += statementOfMagic(start);
            } else if (keepsCode) {
                converted += commented(std::string("was: ").append(start), language);
            } else {
                // A block must not be left empty.
                const bool isInBlock = !converted.empty() && scanner.lastCode() == ':';
                converted += isInBlock && language == SourceLanguage::Python ? "pass  " : "";
                converted += commented(std::string(setAsideLabel).append(start), language);
                // Databricks takes the argument from the next line too.
                commandGoesOn = start.ends_with('\\') ||
                                (isAmong(magicName(start), {"run", "pip"}) && afterFirstWord(start).empty());
            }
        }
        scanner.scan(converted);
        code.append(converted).append(line.end);
    }
    return code;
}

} // namespace stagelight
