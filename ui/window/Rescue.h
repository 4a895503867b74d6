#pragma once

#include "engine/syntax/SourceLanguage.h"

#include <QLockFile>
#include <QObject>

#include <memory>
#include <vector>

class QTimer;

namespace stagelight {

class Document;

/// A copy that was left behind.
struct RescuedEdits {
    QString copy; ///< The file that holds them.
    QString name;
    QString path;
    SourceLanguage language = SourceLanguage::Python;
    QByteArray text;
    QByteArray savedDigest; ///< Of the text that was edited. Copies from before 0.3.0 have none.

    /// The newest first.
    static std::vector<RescuedEdits> findAll();
    /// The saved program with the edits as one undo step; untitled if its file has gone or changed since.
    std::unique_ptr<Document> restore() const;
};

/// Keeps a copy of a document's unsaved text in Stagelight's data folder. The copy goes when the text is
/// saved or this is destroyed, so one that outlives its process holds edits that nobody chose to discard.
class RescueCopy : public QObject {
    Q_OBJECT

public:
    explicit RescueCopy(const Document &document);
    ~RescueCopy() override;

    /// Does now what otherwise happens within a second of a change.
    void update();
    /// Makes the copy that the document was restored from its own, which needs no room on the disk.
    void takeOver(const RescuedEdits &edits);

signals:
    /// The copy can no longer be written, and this sentence says why; empty once that no longer matters.
    void troubleChanged(const QString &trouble);

private:
    void write();

    const Document &document;
    QString file;
    QLockFile inUse;
    QTimer *delay;
    bool isFailing = false;
};

} // namespace stagelight
