#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stagelight::submit {

/// A Scala program in the form that the compiler takes.
struct ScalaApplication {
    /// Each has the program's line numbers.
    std::vector<std::string> sources;
    std::string mainClass;
};

/// An application stays as it is. A script becomes the body of a `main` with the shell's names in scope, and
/// its classes go to a source of their own, since Spark has no encoder for a local one. Throws Refusal.
ScalaApplication scalaApplication(std::string_view text);

} // namespace stagelight::submit
