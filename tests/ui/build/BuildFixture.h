#pragma once

#include "engine/pipeline/NewProgram.h"
#include "tests/ui/build/BuildDriver.h"
#include "ui/document/Document.h"

#include <QLabel>

#include <gmock/gmock.h>

namespace stagelight {

/// A Build page in a window of its own, on a new program with some statements added.
struct BuildFixture {
    explicit BuildFixture(const std::string &statements = {},
                          SourceLanguage language = SourceLanguage::Python)
        : document(newProgramText(language) + statements,
                   scratch.path(language == SourceLanguage::Scala ? "program.scala" : "program.py")),
          page(document), user(page) {
        page.resize(1440, 850);
        page.show();
        EXPECT_TRUE(QTest::qWaitForWindowActive(&page));
        page.setFocus();
    }

    std::string statements() const {
        return document.text().substr(newProgramText(document.language()).size());
    }

    /// All that the page's labels say.
    std::string labels() const {
        QApplication::processEvents();
        std::string text;
        for (const QLabel *label : page.findChildren<QLabel *>()) {
            text += label->isVisible() ? label->text().toStdString() + '\n' : "";
        }
        return text;
    }

    const BlockFacts &previewOf(const QString &title) const {
        EXPECT_TRUE(becomesTrue([&] { return document.isPreviewCurrent(); }));
        return page.model().facts().blocks.at(page.canvas().findBlock(title));
    }

    ScratchDir scratch;
    Document document;
    BuildPage page;
    BuildDriver user;
};

} // namespace stagelight
