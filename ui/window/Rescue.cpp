#include "ui/window/Rescue.h"

#include "engine/host/Paths.h"
#include "ui/document/DiskFiles.h"
#include "ui/document/Document.h"
#include "ui/document/SpanMapping.h"

#include <QCryptographicHash>
#include <QDataStream>
#include <QDateTime>
#include <QDir>
#include <QTimer>
#include <QUuid>

#include <exception>

namespace stagelight {
namespace {

QDir rescueFolder() {
    return {QString::fromStdString(textOfPath(userDataFolder() / "unsaved"))};
}

QString lockOfCopy(const QString &copy) {
    return copy + ".lock";
}

/// Taking the lock would tell too, but not on a full disk. The system keeps a live process's from removal.
bool isAbandoned(const QString &copy) {
    return !QFile::exists(lockOfCopy(copy)) || QLockFile(lockOfCopy(copy)).removeStaleLockFile();
}

QByteArray digestOfText(const std::string &text) {
    return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256);
}

/// Null if the file has gone, or has changed since: saving to it would replace those changes unseen.
std::unique_ptr<Document> openUnchanged(const RescuedEdits &edits) {
    try {
        std::unique_ptr<Document> document = Document::open(edits.path);
        const bool hasChanged =
            edits.savedDigest.isEmpty()
                ? QFileInfo(edits.path).lastModified() > QFileInfo(edits.copy).lastModified()
                : digestOfText(document->text()) != edits.savedDigest;
        return hasChanged && QByteArrayView(document->text()) != edits.text ? nullptr : std::move(document);
    } catch (const DiskError &) {
        return nullptr;
    }
}

} // namespace

RescueCopy::RescueCopy(const Document &document)
    : document(document),
      file(rescueFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".edits")),
      inUse(lockOfCopy(file)), delay(new QTimer(this)) {
    delay->setSingleShot(true);
    delay->setInterval(1000);
    connect(delay, &QTimer::timeout, this, &RescueCopy::update);
    const auto schedule = [this] {
        if (!delay->isActive()) {
            delay->start();
        }
    };
    connect(&document, &Document::textChanged, this, schedule);
    connect(&document, &Document::fileChanged, this,
            [this, schedule] { this->document.isModified() ? schedule() : update(); });
}

RescueCopy::~RescueCopy() {
    // An exception that takes the window down is nobody's choice.
    if (std::uncaught_exceptions() == 0) {
        QFile::remove(file);
    }
}

void RescueCopy::update() {
    QString trouble;
    try {
        if (document.isModified()) {
            write();
        } else {
            QFile::remove(file);
            inUse.unlock();
        }
    } catch (const DiskError &error) {
        trouble = error.what();
    }
    if (const bool fails = !trouble.isEmpty(); std::exchange(isFailing, fails) != fails) {
        emit troubleChanged(trouble);
    }
}

void RescueCopy::write() {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream << document.displayName() << document.path() << document.language()
           << QByteArray::fromStdString(document.text()) << digestOfText(document.savedText());
    // Without its lock a copy is offered to other windows too early, which is better than no copy.
    if (rescueFolder().mkpath(".") && !inUse.isLocked()) {
        inUse.tryLock();
    }
    writeWholeFile(file, bytes);
}

void RescueCopy::takeOver(const RescuedEdits &edits) {
    QFile::rename(edits.copy, file);
    update();
}

std::vector<RescuedEdits> RescuedEdits::findAll() {
    std::vector<RescuedEdits> found;
    for (const QFileInfo &copy : rescueFolder().entryInfoList({"*.edits"}, QDir::Files, QDir::Time)) {
        QFile file(copy.filePath());
        if (isAbandoned(copy.filePath()) && file.open(QIODevice::ReadOnly)) {
            RescuedEdits edits{.copy = copy.filePath()};
            QDataStream stream(&file);
            stream >> edits.name >> edits.path >> edits.language >> edits.text;
            if (stream.status() == QDataStream::Ok) {
                stream >> edits.savedDigest;
                found.push_back(std::move(edits));
            }
        }
    }
    return found;
}

std::unique_ptr<Document> RescuedEdits::restore() const {
    std::unique_ptr<Document> document = path.isEmpty() ? nullptr : openUnchanged(*this);
    if (!document) {
        document = std::make_unique<Document>("", language);
    }
    document->apply(RescueCopy::tr("Restore edits"), {editBetween(document->text(), text.toStdString())});
    return document;
}

} // namespace stagelight
