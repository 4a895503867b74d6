#pragma once

#include "engine/trace/RunRequest.h"
#include "ui/theme/OfferBar.h"

namespace stagelight {

class Document;

/// Takes one document to real Spark, once the user has agreed. As a bar, it offers that wherever a run stops
/// for something that Stagelight lacks.
class SparkBar : public OfferBar {
    Q_OBJECT

public:
    explicit SparkBar(Document &document);

    /// Asks the first time, and again if the master or what the program writes has changed.
    void runOnSpark();
    /// Always asks, so that the master can be changed.
    void chooseMasterAndRun();
    /// Spark's half of Check against Spark, unless the user declines.
    std::optional<RunRequest> requestForCheck();

signals:
    void runStarted();

private:
    /// What the user has seen and agreed to.
    struct Terms {
        std::string master;
        std::vector<std::string> written;
        bool operator==(const Terms &) const = default;
    };

    RunRequest ownRequest() const;
    Terms termsOf(const RunRequest &request) const;
    std::optional<RunRequest> confirmed(RunRequest request);
    void showOffer();

    Document &document;
    std::string chosenMaster; ///< Empty while it is the document's own.
    std::map<RunRequest::Mode, Terms> agreed;
};

} // namespace stagelight
