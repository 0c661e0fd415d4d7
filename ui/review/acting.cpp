#include "acting.h"

#include "ui/common/dialogs.h"
#include "ui/common/settings.h"
#include "ui/common/text.h"
#include "ui/settings/keychain.h"
#include "ui/settings/trust_dialog.h"

namespace tenon::ui {
namespace {

constexpr const char* actorSetting = "review/name";

} // namespace

review::Actor knownActor(const Context& context)
{
    review::Actor actor = review::configuredActor(context.workspace().root());
    actor.name = userSettings().value(actorSetting, toQt(actor.name)).toString().toStdString();
    return actor;
}

std::optional<review::Actor> askForActor(QWidget* parent, const Context& context)
{
    const QString name =
        askForText(parent, QObject::tr("Your name"),
                   QObject::tr("It goes into the record with all that you do. Unless you sign with "
                               "an SSH key, it is only a claim."),
                   toQt(knownActor(context).name));
    if (name.isEmpty())
        return {};
    userSettings().setValue(actorSetting, name);
    return knownActor(context);
}

std::optional<review::Actor> readyToAct(QWidget* parent, Context& context)
{
    if (!context.saveAll())
        return {};
    const review::Actor actor = knownActor(context);
    return actor.name.empty() ? askForActor(parent, context) : actor;
}

Checked<EpisodeOptions> modelAccess(const Workspace& workspace, QWidget* window,
                                    const Job::Post& post, const std::stop_token& stop)
{
    auto models = modelSourcesOf(workspace);
    if (!models)
        return failures({models.error()});
    models->keychain = keychainLookup();
    return EpisodeOptions{
        .models = *models,
        .trust =
            [root = workspace.root(), window, &post, &stop](const TrustQuestion& question) {
                const auto ask = [=](auto reply) { reply(askTrust(window, root, question)); };
                return isTrusted(root, question)
                       || awaitReply<bool>(post, stop, ask).value_or(false);
            },
    };
}

} // namespace tenon::ui
