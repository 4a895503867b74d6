#pragma once

#include "engine/syntax/SourceLanguage.h"
#include "engine/trace/Trace.h"

#include <QByteArray>

#include <memory>

namespace stagelight {

enum class Answers : std::uint8_t { LeftOut, Included };

/// A PDF with a page for each step of a run, or for each page of its lesson: the picture, the code and the
/// words. Throws LayoutError, and std::runtime_error for a mistake in the lesson.
QByteArray handoutPdf(std::shared_ptr<const trace::Trace> trace, SourceLanguage language, Answers answers);

} // namespace stagelight
