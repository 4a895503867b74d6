#include "ui/window/FetchBar.h"

#include "engine/host/Downloads.h"
#include "engine/trace/Quantities.h"
#include "engine/trace/Wire.h"
#include "ui/document/Document.h"
#include "ui/theme/Appearance.h"
#include "ui/theme/Phrases.h"
#include "ui/theme/PlainText.h"
#include "ui/theme/ScrollBars.h"

#include <QBoxLayout>
#include <QDateTime>
#include <QFileDialog>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QUrl>

namespace stagelight {
namespace {

using FetchState = trace::Download::State;

constexpr int progressSteps = 1000;

/// As it is sent: in plain ASCII, so that no character of it can pass for another or hide.
QString spelledOut(const std::string &url) {
    const QUrl parsed(QString::fromStdString(url));
    return QString::fromLatin1(
        parsed.isValid() ? parsed.toEncoded() : QByteArray::fromStdString(url).toPercentEncoding(":/?#&=%"));
}

QString hostOfUrl(const std::string &url) {
    return QUrl(QString::fromStdString(url)).adjusted(QUrl::RemoveUserInfo).authority(QUrl::FullyEncoded);
}

/// "words.txt from example.org"
QString briefly(const std::string &url) {
    const QString name = QString::fromStdString(fileNameOfUrl(spelledOut(url).toStdString())).left(60);
    return name.isEmpty() || name == hostOfUrl(url) ? hostOfUrl(url)
                                                    : FetchBar::tr("%1 from %2").arg(name, hostOfUrl(url));
}

QString reasonOf(const trace::Download &download) {
    const QString error = QString::fromStdString(download.error);
    return download.state == FetchState::Failed && download.status > 0
               ? FetchBar::tr("the server answered %1, %2").arg(QString::number(download.status), error)
               : error;
}

QString dateOf(const trace::Download &download) {
    const QDateTime when = QDateTime::fromSecsSinceEpoch(download.fetchedAt);
    return FetchBar::tr("%1 at %2")
        .arg(QLocale().toString(when.date(), "d MMMM yyyy"), QLocale().toString(when.time(), "HH:mm"));
}

} // namespace

FetchBar::FetchBar(Document &document)
    : document(document), sentence(plainLabel({})), address(new QPlainTextEdit), progress(new QProgressBar) {
    setRole(this, "offer");
    setAccessibleName(tr("Downloads"));
    sentence->setWordWrap(true);
    sentence->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    address->setReadOnly(true);
    keepRoomForScrollBar(*address);
    address->setFont(codeFont());
    address->setWordWrapMode(QTextOption::WrapAnywhere);
    address->setTabChangesFocus(true);
    address->setAccessibleName(tr("The whole URL"));
    progress->setTextVisible(false);
    progress->setFixedSize(220, 6);
    progress->setAccessibleName(tr("Download progress"));
    auto *row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(sentence, 1);
    row->addWidget(progress);
    for (std::size_t index = 0; index < buttons.size(); ++index) {
        buttons[index] = new QPushButton;
        buttons[index]->setFocusPolicy(Qt::TabFocus);
        row->addWidget(buttons[index]);
        connect(buttons[index], &QPushButton::clicked, this, [this, index] {
            const Choice chosen = choices.at(index); // acting replaces the choices
            chosen.act();
        });
    }
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(pageMargin, 8, pageMargin, 8);
    column->setSpacing(6);
    column->addLayout(row);
    column->addWidget(address);
    setTabOrder(address, buttons[0]);
    setTabOrder(buttons[0], buttons[1]);
    setTabOrder(buttons[1], buttons[2]);

    connect(&document, &Document::runStarted, this, [this] { isDismissed = false; });
    for (const auto signal : {&Document::runStarted, &Document::runChanged, &Document::runFinished}) {
        connect(&document, signal, this, &FetchBar::showState);
    }
    hide();
}

void FetchBar::showState() {
    const Document::TracePtr trace = document.originalTrace();
    const bool isRunning = trace->outcome == trace::Trace::Outcome::Running;
    const std::vector<trace::Download> &downloads = trace->downloads;
    const bool isAsking = isRunning && !downloads.empty() && downloads.back().state == FetchState::Asking;
    if (!isAsking && !address->isHidden()) {
        if (isAncestorOf(window()->focusWidget())) {
            emit focusReleased();
        }
        address->hide();
    }
    progress->setVisible(isRunning && !downloads.empty() && downloads.back().state == FetchState::Receiving);
    const auto missed = std::ranges::find_if(downloads, [](const trace::Download &each) {
        return each.state == FetchState::Failed || each.state == FetchState::Withheld;
    });
    if (isAsking) {
        showQuestion(downloads.back());
    } else if (!progress->isHidden()) {
        showProgress(downloads.back());
    } else if (isDismissed || isRunning || downloads.empty() ||
               trace->outcome == trace::Trace::Outcome::Cancelled) {
        hide();
    } else if (missed != downloads.end()) {
        showFailure(*missed);
    } else {
        showCopies(downloads);
    }
}

void FetchBar::showQuestion(const trace::Download &download) {
    const auto agree = [this, location = download.location] {
        document.fetchRules().agreed.push_back(location);
        document.answerFetch({.agrees = true});
    };
    const auto useFile = [this, url = download.url] {
        if (chooseStandIn(url)) {
            document.answerFetch({.line = document.fetchRules().standIns[url]});
        }
    };
    present(download.location == download.url
                ? tr("This program wants to download from %1. Nothing is sent until you agree.")
                      .arg(hostOfUrl(download.location))
                : tr("%1 redirects to another address, at %2. Nothing is sent there until you agree.")
                      .arg(briefly(download.url), hostOfUrl(download.location)),
            {{tr("&Download"), agree},
             {tr("Use a &local file…"), useFile},
             {tr("Do&n’t download"), [this] { document.answerFetch({}); }}},
            true);
    if (address->isHidden()) {
        address->setPlainText(spelledOut(download.location));
        address->setAccessibleDescription(sentence->text());
        address->show();
        fitAddress();
        // Not the button: a key meant for something else must not agree.
        address->setFocus();
    }
}

void FetchBar::showProgress(const trace::Download &download) {
    progress->setMaximum(download.size > 0 ? progressSteps : 0);
    progress->setValue(
        static_cast<int>(download.received * progressSteps / std::max<std::int64_t>(1, download.size)));
    const QString received = words(trace::byteCount(download.received));
    const QString amount = download.size > 0
                               ? tr("%1 of %2").arg(received, words(trace::byteCount(download.size)))
                           : download.received > 0 ? received
                                                   : tr("waiting for an answer");
    present(tr("Downloading %1: %2").arg(briefly(download.location), amount),
            {{tr("&Cancel"), [this] { document.cancelRun(); }}}, false);
}

void FetchBar::showFailure(const trace::Download &download) {
    const auto useFile = [this, url = download.url] {
        if (chooseStandIn(url)) {
            emit runWanted();
        }
    };
    present(download.state == FetchState::Withheld
                ? tr("%1 was not downloaded. A file on this computer can stand in for it.")
                      .arg(briefly(download.url))
                : tr("%1 could not be downloaded: %2. A file on this computer can stand in for it.")
                      .arg(briefly(download.url), reasonOf(download)),
            {{tr("Use a &local file…"), useFile},
             {tr("Try &again"), [this, url = download.url] { fetchAgain({url}); }},
             {tr("Not now"), [this] { dismiss(); }}},
            true);
}

void FetchBar::showCopies(const std::vector<trace::Download> &downloads) {
    // A stand-in has no date, and so comes first.
    const trace::Download &oldest = *std::ranges::min_element(downloads, {}, &trace::Download::fetchedAt);
    QString message;
    if (oldest.state == FetchState::Local) {
        message = tr("“%1” stands in for %2.")
                      .arg(QFileInfo(QString::fromStdString(oldest.file)).fileName(), briefly(oldest.url));
    } else if (downloads.size() > 1) {
        message = tr("%1 downloads are kept for use offline. The oldest is of %2.")
                      .arg(QString::number(downloads.size()), dateOf(oldest));
    } else if (oldest.state == FetchState::Fetched) {
        message = tr("Downloaded %1 on %2. The copy is kept for use offline.")
                      .arg(briefly(oldest.url), dateOf(oldest));
    } else {
        message =
            tr("Using the copy of %1 that was downloaded on %2.").arg(briefly(oldest.url), dateOf(oldest));
    }
    std::vector<std::string> urls;
    QStringList addresses;
    for (const trace::Download &download : downloads) {
        urls.push_back(download.url);
        addresses << spelledOut(download.url);
    }
    if (const auto stale =
            std::ranges::find_if(downloads, [](const auto &each) { return !each.error.empty(); });
        stale != downloads.end()) {
        message += u' ' + tr("Refreshing failed: %1.").arg(reasonOf(*stale));
    }
    present(message,
            {{oldest.state == FetchState::Local ? tr("&Download instead") : tr("Refre&sh"),
              [this, urls] { fetchAgain(urls); }},
             {tr("Hide"), [this] { dismiss(); }}},
            false);
    sentence->setToolTip(plainToolTip(addresses.mid(0, 10).join(u'\n')));
}

void FetchBar::present(const QString &message, const std::vector<Choice> &offered, bool isUrgent) {
    sentence->setText(message);
    sentence->setToolTip({});
    setAccessibleDescription(message);
    choices = offered;
    for (std::size_t index = 0; index < buttons.size(); ++index) {
        buttons[index]->setVisible(index < choices.size());
        if (index < choices.size()) {
            buttons[index]->setText(choices[index].label);
            const bool isLast = index > 0 && index + 1 == choices.size();
            setRole(buttons[index], isLast ? "quiet" : index == 0 && isUrgent ? "primary" : "");
        }
    }
    show();
}

void FetchBar::resizeEvent(QResizeEvent *event) {
    QFrame::resizeEvent(event);
    fitAddress();
}

/// All of the URL is in sight, however long it is.
void FetchBar::fitAddress() {
    constexpr int padding = 24;
    const QFontMetrics metrics(address->font());
    const QRect room(0, 0, width() - (2 * pageMargin) - (2 * padding), 0);
    const int height = metrics.boundingRect(room, Qt::TextWrapAnywhere, address->toPlainText()).height();
    address->setFixedHeight(height + padding);
}

bool FetchBar::chooseStandIn(const std::string &url) {
    const Document::TracePtr asker = document.originalTrace();
    const QString path = QFileDialog::getOpenFileName(
        this, tr("Choose a file in place of %1").arg(briefly(url)), document.folder());
    if (path.isEmpty() || document.originalTrace() != asker) {
        return false;
    }
    document.fetchRules().standIns[url] = path.toStdString();
    return true;
}

void FetchBar::fetchAgain(const std::vector<std::string> &urls) {
    for (const std::string &url : urls) {
        document.fetchRules().standIns.erase(url);
    }
    document.fetchRules().refreshed = urls;
    emit runWanted();
    document.fetchRules().refreshed.clear();
}

void FetchBar::dismiss() {
    isDismissed = true;
    hide();
}

} // namespace stagelight
