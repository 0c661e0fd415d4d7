#include "provider.h"

#include "engine/system/json_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace tenon {
namespace {

/// Ordered, since a model that follows a schema writes the keys in the schema's order.
using Body = nlohmann::ordered_json;

constexpr std::int64_t anthropicDefaultLimit = 4096;

Body chatMessage(std::string_view role, const std::string& content)
{
    return {{"role", role}, {"content", content}};
}

Body bothMessages(const ModelPrompt& prompt)
{
    return Body::array({chatMessage("system", prompt.system), chatMessage("user", prompt.user)});
}

Body openAiBody(const ModelSettings& settings, const ModelPrompt& prompt, const Body& schema)
{
    Body body{{"model", settings.model}, {"messages", bothMessages(prompt)}};
    if (!schema.is_null()) {
        body["response_format"] = {{"type", "json_schema"},
                                   {"json_schema", {{"name", "reply"}, {"schema", schema}}}};
    } else if (settings.jsonMode) {
        body["response_format"] = {{"type", "json_object"}};
    }
    // OpenAI's reasoning models refuse the older name, and many other servers know only that one.
    const bool atOpenAi = originOf(settings.url) == "https://api.openai.com";
    if (settings.maxTokens)
        body[atOpenAi ? "max_completion_tokens" : "max_tokens"] = *settings.maxTokens;
    if (settings.think)
        body["chat_template_kwargs"]["enable_thinking"] = *settings.think;
    if (!settings.effort.empty())
        body["reasoning_effort"] = settings.effort;
    return body;
}

Body ollamaBody(const ModelSettings& settings, const ModelPrompt& prompt, const Body& schema)
{
    // Without the last two, Ollama silently drops the start of a prompt that does not fit.
    Body body{{"model", settings.model}, {"messages", bothMessages(prompt)},
              {"stream", false},         {"options", {{"temperature", 0}}},
              {"truncate", false},       {"shift", false}};
    if (settings.jsonMode)
        body["format"] = schema.is_null() ? Body("json") : schema;
    if (settings.maxTokens)
        body["options"]["num_predict"] = *settings.maxTokens;
    if (settings.think)
        body["think"] = *settings.think;
    return body;
}

Body anthropicBody(const ModelSettings& settings, const ModelPrompt& prompt, const Body& schema)
{
    Body body{{"model", settings.model},
              {"max_tokens", settings.maxTokens.value_or(anthropicDefaultLimit)},
              {"system", prompt.system},
              {"messages", Body::array({chatMessage("user", prompt.user)})}};
    if (!schema.is_null())
        body["output_config"]["format"] = {{"type", "json_schema"}, {"schema", schema}};
    if (!settings.effort.empty())
        body["output_config"]["effort"] = settings.effort;
    return body;
}

std::vector<std::string> providerHeaders(Provider provider, const std::string& key)
{
    std::vector<std::string> headers{"Content-Type: application/json", "Accept: application/json"};
    if (provider == Provider::Anthropic)
        headers.emplace_back("anthropic-version: 2023-06-01");
    if (!key.empty())
        headers.push_back(
            (provider == Provider::Anthropic ? "x-api-key: " : "Authorization: Bearer ") + key);
    return headers;
}

/// What any provider's response comes down to.
struct Completion {
    ModelReply reply;
    std::string ending; ///< the provider's reason for stopping
    std::string refusal;
};

const nlohmann::json& firstChoice(const nlohmann::json& body)
{
    const nlohmann::json& choices = memberOf(body, "choices");
    return choices.is_array() && !choices.empty() ? choices.front() : memberOf(choices, {});
}

std::optional<TokenUsage> usageIn(const nlohmann::json& object, std::string_view input,
                                  std::string_view output)
{
    const auto isCount = [&](std::string_view key) {
        return memberOf(object, key).is_number_unsigned() && memberOf(object, key) < (1LL << 40);
    };
    const auto count = [&](std::string_view key) {
        return isCount(key) ? memberOf(object, key).get<std::int64_t>() : 0;
    };
    if (!isCount(input) && !isCount(output))
        return std::nullopt;
    return TokenUsage{count(input), count(output)};
}

/// A string, null, or a list of blocks of which only those of type "text" count.
std::optional<std::string> textOfContent(const nlohmann::json& content)
{
    if (content.is_string())
        return content.get<std::string>();
    if (!content.is_array() && !content.is_null())
        return std::nullopt;
    std::string text;
    for (const auto& block : content) {
        if (textOf(block, "type") == "text")
            text += textOf(block, "text");
    }
    return text;
}

std::optional<Completion> completionIn(Provider provider, const nlohmann::json& body)
{
    const auto& message =
        provider == Provider::Anthropic
            ? body
            : memberOf(provider == Provider::OpenAi ? firstChoice(body) : body, "message");
    const auto text = textOfContent(memberOf(message, "content"));
    if (!message.is_object() || !text)
        return std::nullopt;
    const auto& usage = memberOf(body, "usage");
    if (provider == Provider::OpenAi) {
        return Completion{{*text, usageIn(usage, "prompt_tokens", "completion_tokens")},
                          textOf(firstChoice(body), "finish_reason"),
                          textOf(message, "refusal")};
    }
    if (provider == Provider::Ollama) {
        return Completion{{*text, usageIn(body, "prompt_eval_count", "eval_count")},
                          textOf(body, "done_reason")};
    }
    if (!memberOf(body, "content").is_array())
        return std::nullopt;
    return Completion{{*text, usageIn(usage, "input_tokens", "output_tokens")},
                      textOf(body, "stop_reason")};
}

Called<ModelReply> judged(const Completion& completion)
{
    const auto& [reply, ending, refusal] = completion;
    if (!refusal.empty() || ending == "content_filter" || ending == "refusal") {
        return callFailure(CallErrorKind::Refused, "the model refused to answer",
                           refusal.empty() ? reply.text : refusal);
    }
    if (ending == "length" || ending == "max_tokens" || ending == "model_context_window_exceeded") {
        return callFailure(CallErrorKind::Truncated,
                           "the reply was cut off; raise the limit on tokens, or send less text",
                           reply.text);
    }
    if (withoutReasoning(reply.text).empty())
        return callFailure(CallErrorKind::Empty, "the model's reply is empty", reply.text);
    if (ending == "schema_enforcement_failed") {
        return callFailure(CallErrorKind::Malformed,
                           "the provider reports that the reply breaks the schema", reply.text);
    }
    return reply;
}

} // namespace

HttpRequest chatRequest(const ModelSettings& settings, const std::string& key,
                        const ModelPrompt& prompt)
{
    Body schema;
    if (settings.sendSchema && !prompt.schema.empty())
        schema = readJson(makeSource("schema", prompt.schema)).value_or(Body());
    const auto write = settings.provider == Provider::OpenAi   ? openAiBody
                       : settings.provider == Provider::Ollama ? ollamaBody
                                                               : anthropicBody;
    return {settings.url, providerHeaders(settings.provider, key),
            jsonText(write(settings, prompt, schema))};
}

Called<ModelReply> readChatResponse(Provider provider, const nlohmann::json& body)
{
    auto completion = completionIn(provider, body);
    if (!completion) {
        return callFailure(CallErrorKind::Http,
                           fmt::format("HTTP 200, but the response is not in the format of the "
                                       "provider '{}'; check the provider and the endpoint",
                                       toText(provider)));
    }
    return judged(*completion).map_error([&](CallError error) {
        error.usage = completion->reply.usage;
        return error;
    });
}

HttpRequest modelListRequest(const ModelSettings& settings, const std::string& key)
{
    const bool isOpenAi = settings.provider == Provider::OpenAi;
    const std::string base = settings.url.substr(
        0, std::max(isOpenAi ? settings.url.rfind("/chat/") : settings.url.rfind('/'),
                    originOf(settings.url).size()));
    const char* path = isOpenAi                                ? "/models"
                       : settings.provider == Provider::Ollama ? "/tags"
                                                               : "/models?limit=1000";
    return {base + path, providerHeaders(settings.provider, key)};
}

Called<std::vector<std::string>> readModelList(const nlohmann::json& body)
{
    const bool hasData = memberOf(body, "data").is_array();
    const auto& list = memberOf(body, hasData ? "data" : "models");
    if (!list.is_array())
        return callFailure(CallErrorKind::Http, "the server's response is no list of models");
    std::vector<std::string> names;
    for (const auto& model : list)
        names.push_back(textOf(model, hasData ? "id" : "name"));
    std::erase(names, "");
    std::ranges::sort(names);
    return names;
}

std::optional<ServerError> serverErrorIn(const HttpResponse& response, const nlohmann::json& body)
{
    const auto& error =
        memberOf(memberOf(body, "error").is_null() ? firstChoice(body) : body, "error");
    const bool looksFine = response.status / 100 == 2;
    if (looksFine && error.is_null())
        return std::nullopt;

    ServerError found{response.status, textOf(error, "code"), textOf(error, "message")};
    if (const auto& code = memberOf(error, "code"); looksFine && code.is_number_unsigned())
        found.status = code.get<long>();
    if (found.code.empty())
        found.code = textOf(error, "type");
    if (found.message.empty())
        found.message = error.is_string() ? error.get<std::string>() : textOf(body, "message");
    // A proxy's page of HTML says nothing that the status does not.
    if (found.message.empty() && !response.body.starts_with('<'))
        found.message = response.body;
    return found;
}

} // namespace tenon
