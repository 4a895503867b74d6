#pragma once

#include "engine/library/python/Objects.h"

/// Python's file objects: on disk, in memory, and the console.
namespace stagelight::py {

/// The built-in `open`.
NativeSpec openFunction();
/// `codecs.open`, which leaves line ends as they are.
NativeSpec codecsOpenFunction();
const Type &stringIoType();

enum class ConsoleStream : std::uint8_t { Input, Output, Error };
/// Immortal: it uses the console of whichever thread calls it.
Value consoleStream(ConsoleStream which);

/// From a string, or an object with `__fspath__`.
std::string pathOf(const Value &path);
/// Raises FileNotFoundError or its like, naming the path as the program wrote it.
[[noreturn]] void failOnFile(FileError::Cause cause, const std::string &path, const std::string &detail = {});
/// Runs `action` on the program's files, and raises its failures as Python's.
void withFiles(const std::string &path, const std::function<void(Files &)> &action);
/// Writes one of the program's files, whole.
void writeFile(const std::string &path, std::string_view bytes);
/// The same with the bytes of a file on this computer.
void copyIntoFile(const std::filesystem::path &source, const std::string &path);

} // namespace stagelight::py
