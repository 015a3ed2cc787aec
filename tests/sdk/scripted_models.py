"""For each framework, a model that saves a fact, searches for it, and answers with what the search gave."""

CALLS = [("save_memory", {"fact": "Keeps bees."}), ("search_memory", {"query": "hobbies"})]


def openai_agents():
    from agents import set_tracing_disabled
    from agents.testing import ModelStep, ScriptedModel, assistant_message, function_call

    set_tracing_disabled(True)
    calls = [[function_call(name, arguments, call_id=name)] for name, arguments in CALLS]
    return ScriptedModel([*calls, ModelStep.respond(lambda call: [assistant_message(call.input[-1]["output"])])])


def pydantic_ai():
    from pydantic_ai.messages import ModelResponse, TextPart, ThinkingPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    calls = [ToolCallPart(*call) for call in CALLS]

    def respond(messages, _):
        return ModelResponse([ThinkingPart("Hm."), calls.pop(0) if calls else TextPart(messages[-1].parts[0].content)])

    return FunctionModel(respond)


def langchain():
    from langchain_core.language_models import BaseChatModel
    from langchain_core.messages import AIMessage
    from langchain_core.outputs import ChatGeneration, ChatResult

    calls = [AIMessage("", tool_calls=[{"name": name, "args": arguments, "id": name}]) for name, arguments in CALLS]

    class Scripted(BaseChatModel):
        _llm_type = "scripted"

        def bind_tools(self, *_, **__):
            return self

        def _generate(self, messages, *_, **__):
            message = calls.pop(0) if calls else AIMessage(messages[-1].content)
            return ChatResult(generations=[ChatGeneration(message=message)])

    return Scripted()


def llama_index():
    from llama_index.core.base.llms.types import ChatMessage, ToolCallBlock
    from llama_index.core.llms.mock import MockFunctionCallingLLM

    calls = [ToolCallBlock(tool_call_id=name, tool_name=name, tool_kwargs=arguments) for name, arguments in CALLS]

    def respond(messages, **_):
        return ChatMessage([calls.pop(0)] if calls else messages[-1].content, role="assistant")

    return MockFunctionCallingLLM(response_generator=respond, is_chat_model=True)
