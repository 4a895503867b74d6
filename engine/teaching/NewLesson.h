#pragma once

#include <string>

namespace stagelight::teaching {

/// A short Python lesson for a teacher to rewrite, with a stop, a question and a task.
std::string newLessonText();

} // namespace stagelight::teaching
