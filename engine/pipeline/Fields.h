#pragma once

#include "engine/pipeline/Pipeline.h"
#include "engine/pipeline/Program.h"

/// Between an argument's code and the plain value that the inspector shows.
namespace stagelight::pipeline {

Field readField(const Program &program, Parameter::Kind kind, const ast::Expression &argument);
/// The code for a field's value. None if the value is not in its kind's form.
std::optional<std::string> spellField(const Spelling &spelling, Parameter::Kind kind, std::string_view value);

/// Whether it is a number that both languages write this way.
bool isNumberText(std::string_view text);
/// A name as SQL and Scala quote it.
std::string inBackticks(std::string_view name);

/// The items of a list written out, as `[a, b]` or `Seq(a, b)`. None for other expressions.
std::optional<std::vector<const ast::Expression *>> listItems(const ast::Expression &expression);

} // namespace stagelight::pipeline
