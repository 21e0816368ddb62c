// Runs inside OpenCode, and passes events to `contract hook`. An exception here denies a tool or replaces its result.
//
// OpenCode has no stop hook. A turn goes on only if a message is added while the model's last text is still open, and
// at that moment nothing tells whether a tool call follows. So each text gets a tentative stop, which changes no state.
// If a call follows, the reminder is kept from the model. If no call follows, the stop is sent again, to be counted.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Message } from '../output.js';
import type { BusEvent, PluginContext, PluginHooks, PromptSettings, StoredMessage } from './plugin-api.js';

interface Conversation {
  /** For a subagent, the id of the parent's session. */
  parent?: string | undefined;
  settings?: PromptSettings;
  brief?: Promise<Message>;
  /** The model's last text, kept until it is known whether that text ended the turn. */
  lastText?: { readonly messageID: string; readonly text: string; readonly isBlocked: boolean } | undefined;
}

/** Longer than the hook's own deadline. */
const TIMEOUT_MS = 30_000;

export function pluginFor(context: PluginContext, root: string, launcher: string): PluginHooks {
  const bridge = new Bridge(context, root, launcher);
  return {
    event: ({ event }) => bridge.observe(event),
    async 'chat.message'({ sessionID }, { message, parts }) {
      bridge.conversation(sessionID).settings = message;
      // Our reminders and notifications of background tasks arrive here too, and start no turn.
      if (parts.every(({ synthetic }) => synthetic)) return;
      await bridge.send(sessionID, 'UserPromptSubmit', { prompt: parts.flatMap(({ text }) => text ?? []).join('\n') });
    },
    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      if (!sessionID) return;
      const conversation = bridge.conversation(sessionID);
      conversation.brief ??= bridge.send(sessionID, conversation.parent ? 'SubagentStart' : 'SessionStart');
      const { context: brief } = await conversation.brief;
      // Some models take only one system message.
      if (brief) system.push([system.pop(), brief].filter(Boolean).join('\n\n'));
    },
    async 'tool.execute.before'({ sessionID, tool }, { args }) {
      const { denial } = await bridge.send(sessionID, 'PreToolUse', { tool_name: tool, tool_input: args });
      if (denial) throw new Error(denial);
    },
    async 'tool.execute.after'({ sessionID, tool, args }, result) {
      const response = result?.content
        ? result
        : {
            output: result?.output,
            metadata: { exit: result?.metadata?.exit, outputPath: result?.metadata?.outputPath },
            attachments: result?.attachments?.map(({ mime }) => ({ mime })),
          };
      const { context: feedback, replacement } = await bridge.send(sessionID, 'PostToolUse', {
        tool_name: tool,
        tool_input: args,
        tool_response: response,
      });
      if (result) Object.assign(result, replacement);
      if (!feedback || !result) return;
      if (result.content) result.content.push({ type: 'text', text: feedback });
      else result.output = `${result.output}\n\n${feedback}`;
    },
    'experimental.text.complete': ({ sessionID, messageID }, { text }) =>
      bridge.tentativeStop(sessionID, messageID, text),
    async 'experimental.chat.messages.transform'(_, { messages }) {
      for (let index = messages.length - 1; index > 0; index--)
        if (isEarlyReminder(messages, index)) messages.splice(index, 1);
      if (messages[0]) await bridge.confirmStop(messages[0].info.sessionID);
    },
  };
}

function isEarlyReminder(messages: readonly StoredMessage[], index: number): boolean {
  const isReminder = messages[index]?.parts.some(({ metadata }) => metadata?.contract) === true;
  return isReminder && messages[index - 1]?.parts.some(({ type }) => type === 'tool') === true;
}

class Bridge {
  private readonly conversations = new Map<string, Conversation>();
  /** The messages that end no turn: summaries, and messages with a tool call. */
  private readonly midTurnMessages = new Set<string | undefined>();

  constructor(
    private readonly context: PluginContext,
    private readonly root: string,
    private readonly launcher: string,
  ) {}

  conversation(id: string): Conversation {
    if (!this.conversations.has(id)) this.conversations.set(id, {});
    return this.conversations.get(id) as Conversation;
  }

  async observe({ type, properties: { sessionID, info, part } }: BusEvent): Promise<void> {
    if (type === 'session.created' && info) this.conversation(info.id).parent = info.parentID;
    if (type === 'message.updated' && info?.summary === true) this.midTurnMessages.add(info.id);
    if (part?.type === 'tool') this.midTurnMessages.add(part.messageID);
    if (type === 'session.idle' && sessionID) await this.confirmStop(sessionID);
  }

  async tentativeStop(id: string, messageID: string, text: string): Promise<void> {
    const conversation = this.conversation(id);
    if (conversation.lastText?.messageID !== messageID) await this.confirmStop(id);
    if (this.midTurnMessages.has(messageID) || conversation.lastText?.isBlocked) return;
    const { block } = await this.sendStop(id, text, true);
    conversation.lastText = { messageID, text, isBlocked: block !== undefined };
    if (!block) return;
    // Without the settings of the user's prompt, the turn would go on with the default agent and model.
    const { agent, model, system, format } = conversation.settings ?? {};
    const parts = [{ type: 'text', text: block, synthetic: true, metadata: { contract: true } }];
    const body = { agent, model, variant: model?.variant, system, format, parts, noReply: true };
    const outcome = await this.context.client.session
      .prompt({ path: { id }, body })
      .catch((cause: unknown) => ({ error: cause }));
    if (outcome?.error)
      this.toast('contract: OpenCode refused the reminder, so the agent stops with errors left. Run contract check.');
  }

  async confirmStop(id: string): Promise<void> {
    const conversation = this.conversation(id);
    const { lastText } = conversation;
    conversation.lastText = undefined;
    if (lastText && !this.midTurnMessages.has(lastText.messageID)) await this.sendStop(id, lastText.text, false);
  }

  private sendStop(id: string, text: string, isTentative: boolean): Promise<Message> {
    const name = this.conversation(id).parent ? 'SubagentStop' : 'Stop';
    return this.send(id, name, { last_assistant_message: text, is_tentative: isTentative });
  }

  async send(id: string, name: string, fields: Readonly<Record<string, unknown>> = {}): Promise<Message> {
    const main = this.mainSessionOf(id);
    const event = {
      hook_event_name: name,
      session_id: main,
      agent_id: id === main ? undefined : id,
      cwd: this.context.directory,
      ...fields,
    };
    const message = await this.runHook(event).catch(
      (): Message => ({
        notice:
          name === 'SessionStart'
            ? 'contract: Node could not run the checker, so nothing is checked. Run contract doctor.'
            : undefined,
      }),
    );
    if (message.notice && !fields.is_tentative) this.toast(message.notice);
    return message;
  }

  private toast(message: string): void {
    this.context.client.tui?.showToast({ body: { message, variant: 'warning' } }).catch(() => {});
  }

  private mainSessionOf(id: string): string {
    const { parent } = this.conversation(id);
    return parent ? this.mainSessionOf(parent) : id;
  }

  private async runHook(event: object): Promise<Message> {
    const options = {
      cwd: this.root,
      env: { ...process.env, OPENCODE_PROJECT_DIR: this.root },
      timeout: TIMEOUT_MS,
      windowsHide: true,
    };
    const run = promisify(execFile)('node', [this.launcher, 'hook', '--agent', 'opencode'], options);
    run.child.stdin?.on('error', () => {}).end(JSON.stringify(event));
    return JSON.parse((await run).stdout || '{}') as Message;
  }
}
