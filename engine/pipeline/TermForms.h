#pragma once

#include "engine/pipeline/Catalogue.h"

#include <span>

namespace stagelight::pipeline {

/// One thing that a picker can say of a column, such as "is greater than" or "average".
///
/// Its patterns serve both to recognize code and to write it; the first is the one written. In them, `F.name`
/// is one of Spark's functions, and these stand for what is picked:
///
///     COLUMN    a Column: col("a"), $"a", df.a
///     NAME      that, or a column's name as a string
///     ARGUMENT  the same as NAME, but Scala's function takes only a Column
///     VALUE     a constant
///     OPERAND   a constant or a Column
struct TermForm {
    std::string_view name;
    std::string_view label;
    std::string_view brief; ///< For the block, as a pattern for fmt with the column and the operand.
    std::vector<std::string_view> python;
    std::vector<std::string_view> scala; ///< Empty where they are Python's.

    const std::vector<std::string_view> &patterns(SourceLanguage language) const;
    bool hasColumn() const;
    bool hasOperand() const;
    bool takesColumnAsOperand() const;
};

/// Empty for a kind of parameter that is not made of terms.
std::span<const TermForm> termForms(Parameter::Kind kind);
/// Null if the kind has none of that name.
const TermForm *termForm(Parameter::Kind kind, std::string_view name);

} // namespace stagelight::pipeline
