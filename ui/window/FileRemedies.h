#pragma once

#include "ui/theme/OfferBar.h"

namespace stagelight {

class Document;
struct Diagnostic;

/// After a run that failed over a file, offers the way out: to replace an old output folder, or to point the
/// program at the input that it could not find.
class FileRemedies : public OfferBar {
    Q_OBJECT

public:
    explicit FileRemedies(Document &document);

signals:
    /// The program should be run again.
    void remedied();

private:
    void showRemedy();
    void offerReplacing(const Diagnostic &failure);
    void offerChoosing(const Diagnostic &failure);

    Document &document;
};

} // namespace stagelight
