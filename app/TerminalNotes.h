#pragma once

#include "engine/trace/Update.h"

/// What a terminal is told, on standard error, of things that the window would show.
namespace stagelight {

/// Keeps a line up to date while a download is under way, if standard error is a terminal.
void showDownloadProgress(const trace::Update &update);

/// How to see the figures, and which URLs a program went on without.
std::vector<Diagnostic> terminalNotes(const trace::Trace &trace);

} // namespace stagelight
