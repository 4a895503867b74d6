#include "engine/syntax/Notebook.h"

#include "engine/syntax/Magics.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace stagelight {
namespace {

/// How a notebook's text says that it is one, and where its cells start. Both are comments.
struct NotebookForm {
    std::string_view header;
    std::string_view marker;
};

// Editors put `# %%` in plain programs too, so only the header makes a notebook.
constexpr NotebookForm jupyterForm{"Jupyter notebook source", "%%"};
constexpr NotebookForm databricksForm{"Databricks notebook source", "COMMAND ----------"};

/// The language of a text that starts with the form's header.
std::optional<SourceLanguage> languageByHeader(std::string_view text, const NotebookForm &form) {
    for (const SourceLanguage language : {SourceLanguage::Python, SourceLanguage::Scala}) {
        if (withoutByteOrderMark(text).starts_with(commented(form.header, language))) {
            return language;
        }
    }
    return std::nullopt;
}

/// Each cell's lines, of which the first is its marker, or the header.
std::vector<std::span<const TextLine>> splitCells(const std::vector<TextLine> &lines,
                                                  const NotebookForm &form, SourceLanguage language) {
    const std::string marker = commented(form.marker, language);
    std::vector<std::span<const TextLine>> cells;
    LineScanner scanner(language);
    auto first = lines.begin();
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        if (!scanner.inText() && line->text.starts_with(marker)) {
            cells.emplace_back(first, line);
            first = line;
        }
        scanner.scan(line->text);
    }
    cells.emplace_back(first, lines.end());
    return cells;
}

/// A Databricks cell as it was typed, line for line: the export puts cells with magics into comments.
std::vector<TextLine> asTyped(std::span<const TextLine> cell, SourceLanguage language) {
    const std::string prefix = commented("MAGIC", language);
    std::vector<TextLine> lines(cell.begin(), cell.end());
    for (TextLine &line : lines) {
        if (line.text.starts_with(prefix)) {
            line.text.remove_prefix(std::min(prefix.size() + 1, line.text.size()));
        }
    }
    return lines;
}

/// How many lines of a Databricks cell are its marker, its title and the blank lines around them.
std::size_t headingSize(std::span<const TextLine> cell, SourceLanguage language) {
    const std::string title = commented("DBTITLE", language);
    return std::find_if(cell.begin() + 1, cell.end(),
                        [&](const TextLine &line) {
                            return !line.afterIndent().empty() && !line.text.starts_with(title);
                        }) -
           cell.begin();
}

bool isMagicCell(std::span<const TextLine> body, SourceLanguage language) {
    return !body.empty() && body.front().text.starts_with(commented("MAGIC", language));
}

std::string fromDatabricks(std::string_view bytes, SourceLanguage language) {
    const std::vector<TextLine> lines = splitLines(bytes);
    std::string text;
    const auto copy = [&](std::span<const TextLine> unchanged) {
        for (const TextLine &line : unchanged) {
            text.append(line.text).append(line.end);
        }
    };
    for (const std::span<const TextLine> cell : splitCells(lines, databricksForm, language)) {
        const std::span<const TextLine> body = cell.subspan(headingSize(cell, language));
        copy(cell.first(cell.size() - body.size()));
        const std::vector<TextLine> typed =
            isMagicCell(body, language) ? asTyped(body, language) : std::vector(body.begin(), body.end());
        if (cellLanguage(typed, language) == languageName(language)) {
            text += withoutMagics(typed, language);
        } else if (isMagicCell(body, language)) {
            copy(body);
        } else {
            for (const TextLine &line : body) {
                text.append(commented("MAGIC ", language)).append(line.text).append(line.end);
            }
        }
    }
    return text;
}

/// The string at a JSON pointer in lower case, or nothing.
std::string lowerCaseAt(const nlohmann::json &json, const char *pointer) {
    const nlohmann::json::json_pointer place(pointer);
    std::string text = json.contains(place) && json[place].is_string() ? json[place].get<std::string>() : "";
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

SourceLanguage kernelLanguage(const nlohmann::json &notebook) {
    for (const char *pointer : {"/metadata/application~1vnd.databricks.v1+notebook/language",
                                "/metadata/language_info/name", "/metadata/kernelspec/language"}) {
        const std::string name = lowerCaseAt(notebook, pointer);
        if (name.starts_with("scala")) {
            return SourceLanguage::Scala;
        }
        if (name.starts_with("python") || name == "pyspark") {
            return SourceLanguage::Python;
        }
        if (!name.empty()) {
            throw Diagnostic{.kind = Diagnostic::Kind::Unsupported,
                             .message = fmt::format("notebooks in the language '{}'", name),
                             .hint = "Stagelight opens Python and Scala notebooks."};
        }
    }
    return SourceLanguage::Python;
}

Diagnostic brokenNotebook(std::string message, Span span = {}) {
    return {.span = span,
            .name = "NotebookError",
            .message = std::move(message),
            .hint = "Save or download the notebook again, from Jupyter 4 or later. From a web site, take the "
                    "raw file."};
}

std::string sourceOfCell(const nlohmann::json &cell, std::size_t number) {
    const auto source = cell.find("source");
    // Iterating over a single string gives that string.
    if (source == cell.end() || source->is_object() ||
        !std::ranges::all_of(*source, &nlohmann::json::is_string)) {
        throw brokenNotebook(fmt::format("cell {} of this notebook has no text as its 'source'", number));
    }
    std::string text;
    for (const nlohmann::json &part : *source) {
        text += part.get_ref<const std::string &>();
    }
    return text;
}

std::string fromJupyterCell(std::string_view type, std::string_view source, SourceLanguage notebook) {
    std::vector<TextLine> lines = splitLines(source);
    for (TextLine &line : lines) {
        line.end = "\n";
    }
    const std::string language = type == "code" ? cellLanguage(lines, notebook) : std::string(type);
    const bool isCode = language == languageName(notebook);
    std::string body;
    if (isCode) {
        body = withoutMagics(lines, notebook);
    } else {
        for (const TextLine &line : lines) {
            body += commented(line.text, notebook) + '\n';
        }
    }

    const std::string marker = commented(jupyterForm.marker, notebook);
    std::string text = isCode ? marker + '\n' : fmt::format("{} [{}]\n", marker, language);
    LineScanner scanner(notebook);
    for (const TextLine &line : splitLines(body)) {
        // A line that only looks like a marker must not start a cell.
        const bool looksLikeMarker = !scanner.inText() && line.text.starts_with(marker);
        text.append(looksLikeMarker ? commented(line.text, notebook) : line.text).append(line.end);
        scanner.scan(line.text);
    }
    return text;
}

ProgramText fromJupyter(std::string_view bytes) {
    nlohmann::json notebook;
    try {
        notebook = nlohmann::json::parse(bytes);
    } catch (const nlohmann::json::parse_error &error) {
        const auto at = static_cast<std::uint32_t>(std::min(error.byte - 1, bytes.size()));
        throw at == bytes.size() ? brokenNotebook("this notebook's JSON ends too early", {at, at})
                                 : brokenNotebook("this notebook is not valid JSON in UTF-8", {at, at + 1});
    } catch (const nlohmann::json::out_of_range &) {
        throw brokenNotebook("this notebook's JSON has a number that is too large");
    }
    if (!notebook.contains("cells") || !notebook["cells"].is_array()) {
        throw brokenNotebook("this notebook has no list of 'cells'");
    }
    ProgramText program{.language = kernelLanguage(notebook), .isNotebook = true};
    program.text = commented(jupyterForm.header, program.language) + '\n';
    std::size_t number = 0;
    for (const nlohmann::json &cell : notebook["cells"]) {
        const std::string source = sourceOfCell(cell, ++number);
        const std::string type = lowerCaseAt(cell, "/cell_type");
        if (type != "code" && type != "markdown" && type != "raw") {
            throw brokenNotebook(
                fmt::format("cell {} of this notebook is not 'code', 'markdown' or 'raw'", number));
        }
        program.text += '\n' + fromJupyterCell(type, source, program.language);
    }
    return program;
}

/// The name in brackets after a Jupyter cell's marker, or else the notebook's language.
std::string markedLanguage(std::string_view marker, SourceLanguage notebook) {
    const std::string start = commented(jupyterForm.marker, notebook) + " [";
    return marker.starts_with(start)
               ? std::string(marker.substr(start.size(), marker.find(']') - start.size()))
               : languageName(notebook);
}

void addCell(std::vector<NotebookCell> &cells, std::string_view text, std::span<const TextLine> lines,
             const std::string &language, SourceLanguage notebook) {
    const auto offset = [&](const char *place) { return static_cast<std::uint32_t>(place - text.data()); };
    const std::size_t index = cells.size();
    cells.push_back({.span = {offset(lines.front().text.data()),
                              offset(lines.back().end.data() + lines.back().end.size())},
                     .kind = cellKind(language, notebook),
                     .language = language});
    if (cells.back().kind != NotebookCell::Kind::Code) {
        return;
    }
    const std::string label = commented(setAsideLabel, notebook);
    LineScanner scanner(notebook);
    for (const TextLine &line : lines) {
        if (const std::size_t at = line.text.find(label);
            at != std::string_view::npos && scanner.atLogicalLine()) {
            const std::string_view command = line.text.substr(at + label.size());
            if (std::string name = magicName(command); isForeignLineMagic(name)) {
                cells.push_back({.span = {offset(command.data()), offset(line.end.data())},
                                 .kind = NotebookCell::Kind::Foreign,
                                 .language = std::move(name)});
            }
        }
        scanner.scan(line.text);
    }
    cells[index].hidesValue = notebook == SourceLanguage::Python && scanner.lastCode() == ';';
}

} // namespace

ProgramText openProgramText(std::string_view path, std::string bytes) {
    if (hasExtension(path, ".ipynb")) {
        try {
            return fromJupyter(bytes);
        } catch (Diagnostic &error) {
            return {.text = std::move(bytes), .isNotebook = true, .error = std::move(error)};
        }
    }
    if (const auto language = languageByHeader(bytes, databricksForm)) {
        return {.text = fromDatabricks(bytes, *language), .language = *language, .isNotebook = true};
    }
    const SourceLanguage language = languageByHeader(bytes, jupyterForm).value_or(languageOf(path));
    return {.text = std::move(bytes), .language = language};
}

std::vector<NotebookCell> cellsOf(std::string_view text) {
    const std::optional<SourceLanguage> databricks = languageByHeader(text, databricksForm);
    const std::optional<SourceLanguage> notebook =
        databricks ? databricks : languageByHeader(text, jupyterForm);
    if (!notebook) {
        return {};
    }
    const std::vector<TextLine> lines = splitLines(text);
    std::vector<NotebookCell> cells;
    for (const std::span<const TextLine> cell :
         splitCells(lines, databricks ? databricksForm : jupyterForm, *notebook)) {
        if (databricks) {
            const std::vector<TextLine> typed =
                asTyped(cell.subspan(headingSize(cell, *notebook)), *notebook);
            addCell(cells, text, cell, cellLanguage(typed, *notebook), *notebook);
        } else if (cell.data() != lines.data()) {
            addCell(cells, text, cell, markedLanguage(cell.front().text, *notebook), *notebook);
        }
    }
    return cells;
}

} // namespace stagelight
