#pragma once

#include "engine/syntax/Diagnostic.h"
#include "engine/syntax/SourceLanguage.h"

#include <optional>

namespace stagelight {

/// A file as an ordinary program.
struct ProgramText {
    std::string text;
    SourceLanguage language = SourceLanguage::Python;
    /// The text is made from the file, so saving it must not overwrite the file.
    bool isNotebook = false;
    /// Why a notebook could not be read. The text is then the file's own bytes, which the span refers to.
    std::optional<Diagnostic> error;
};

/// Turns a Jupyter notebook or a Databricks source export into a program, and leaves any other file as it is.
/// An export keeps its line numbers.
ProgramText openProgramText(std::string_view path, std::string bytes);

struct NotebookCell {
    enum class Kind : std::uint8_t {
        Code,     ///< In the program's language.
        SetAside, ///< Prose, shell commands and the like, now comments.
        Foreign,  ///< Work that the program depends on or shows, now comments: the user must be told.
    };

    Span span; ///< From its marker to the next one.
    Kind kind = Kind::Code;
    std::string language; ///< In lower case, as its magic names it: "python", "markdown", "sql", "run"...
    /// A semicolon at its end asks for its last value not to be shown.
    bool hidesValue = false;
};

/// The cells of a text that openProgramText made from a notebook, in order; none for any other text. A single
/// foreign line, such as `%sql` or `%run` amid code, is reported as a cell within the cell that holds it.
std::vector<NotebookCell> cellsOf(std::string_view text);

} // namespace stagelight
