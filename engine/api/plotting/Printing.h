#pragma once

#include "engine/api/plotting/Data.h"

/// How pandas 3 and NumPy 2 print, when the output goes to a terminal of 80 columns.
namespace stagelight::plotting {

/// pandas' `display.` options. Nothing stands for no limit.
struct PrintOptions {
    /// Those of the running program.
    static PrintOptions &current();
    /// For `to_string`, which leaves nothing out.
    static PrintOptions unlimited();
    void set(std::string_view name, const Value &value);

    std::optional<std::size_t> maxRows = 60;
    std::optional<std::size_t> minRows = 10;
    std::optional<std::size_t> maxColumns = 0; ///< 0 leaves out those that do not fit the terminal.
    std::optional<std::size_t> maxColumnWidth = 50;
    std::optional<std::size_t> width = 80;
    int precision = 6;
    Value floatFormat = Value::none();
    bool showsIndex = true;
};

/// Each value, not yet padded. With `hasSignRoom`, most start with a space or a minus.
std::vector<std::string> formatValues(const Vector &vector, const PrintOptions &options, bool hasSignRoom);
/// An index's values or a frame's column names.
std::vector<std::string> formatLabels(const Vector &labels, const PrintOptions &options);
/// In characters.
std::size_t widestText(const std::vector<std::string> &texts);
/// A value as it stands in a cell or a label.
std::string plainText(const Value &value);

std::string frameText(const Sheet &sheet, const PrintOptions &options);
std::string seriesText(const VectorObject &series, const PrintOptions &options, bool hasFooter = true);
std::string indexText(const Vector &labels);
std::string arrayText(const Vector &array, bool isRepr);

} // namespace stagelight::plotting
