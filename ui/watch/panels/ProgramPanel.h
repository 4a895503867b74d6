#pragma once

#include "ui/theme/Card.h"

namespace stagelight {

class CodeEditor;
class Document;
class Playback;

/// The program, to read: the current call is lit, and bare expressions show the values they have had so far.
class ProgramPanel : public Card {
    Q_OBJECT

public:
    ProgramPanel(Document &document, Playback &playback, QWidget *parent = nullptr);

private:
    void showPosition();

    Document &document;
    Playback &playback;
    CodeEditor *editor;
};

} // namespace stagelight
