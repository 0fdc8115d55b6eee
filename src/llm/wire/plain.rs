//! Tool calls as plain JSON text, for servers without tools and models that write their calls out.

use serde_json::{Deserializer, Value, json};

use super::Output;
use crate::llm::conversation::object;
use crate::llm::{Call, Request, Tool};

/// The system prompt. Without tools it has to describe them itself.
pub fn system(request: &Request, output: Output) -> String {
    if output != Output::Schema {
        return request.system.clone();
    }
    let describe = |tool: &Tool| format!("- {}: {}\n", tool.name, tool.description);
    format!(
        include_str!("../../../prompts/without-tools.md"),
        system = request.system,
        tools = request.tools.iter().map(describe).collect::<String>(),
        schema = schema(&request.tools),
    )
}

/// A lone tool's arguments, or a choice of calls.
pub fn schema(tools: &[Tool]) -> Value {
    let call = |tool: &Tool| {
        object(
            json!({"name": {"type": "string", "enum": [tool.name]}, "arguments": tool.parameters}),
        )
    };
    match tools {
        [only] => only.parameters.clone(),
        _ => object(json!({"call": {"anyOf": tools.iter().map(call).collect::<Value>()}})),
    }
}

pub fn named_schema(tools: &[Tool]) -> Value {
    let name = if let [only] = tools { &only.name } else { "call" };
    json!({"name": name, "schema": schema(tools), "strict": true})
}

/// The call in `text`, past any thinking, code fence or `<tool_call>` tag.
pub fn call(text: &str, tools: &[Tool]) -> Option<Call> {
    let said = text.split_once("</think>").map_or(text, |(_, said)| said);
    let json = &said[said.find('{')?..];
    let value: Value = Deserializer::from_str(json).into_iter().next()?.ok()?;
    let value = value.get("call").unwrap_or(&value);
    match (value.get("name"), value.get("arguments"), tools) {
        (Some(name), Some(arguments), _) => Some(Call::new(0, &Value::Null, name, arguments)),
        (_, _, [only]) => Some(Call::new(0, &Value::Null, &json!(only.name), value)),
        _ => None,
    }
}
