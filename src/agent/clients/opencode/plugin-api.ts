// The parts of OpenCode's interface for plugins that plugin.ts uses.

interface MessagePart {
  readonly type: string;
  readonly text?: string;
  /** Marks text that a program added, which OpenCode hides from the user. */
  readonly synthetic?: boolean;
  readonly metadata?: { readonly contract?: boolean };
  readonly sessionID?: string;
  readonly messageID?: string;
}

/** What a prompt was sent with. */
export interface PromptSettings {
  readonly agent?: string;
  readonly model?: { readonly variant?: string };
  readonly system?: string;
  readonly format?: object;
}

export interface StoredMessage {
  readonly info: { readonly role: string; readonly sessionID: string };
  readonly parts: readonly MessagePart[];
}

interface ToolOutput {
  output?: string;
  readonly metadata?: { readonly exit?: number | null; readonly outputPath?: string };
  readonly attachments?: readonly { readonly mime?: string }[];
  /** From an MCP tool, instead of `output`. */
  readonly content?: MessagePart[];
}

export interface BusEvent {
  readonly type: string;
  readonly properties: {
    readonly sessionID?: string;
    readonly part?: MessagePart;
    readonly info?: { readonly id: string; readonly parentID?: string; readonly summary?: unknown };
  };
}

export interface PluginContext {
  /** The folder in which OpenCode started. */
  readonly directory: string;
  readonly client: {
    readonly session: {
      prompt(request: { path: { id: string }; body: object }): Promise<{ error?: unknown } | undefined>;
    };
    readonly tui: { showToast(request: { body: { message: string; variant: 'warning' } }): Promise<unknown> };
  };
}

type Hook<Input, Output> = (input: { readonly sessionID: string } & Input, output: Output) => Promise<void>;

export interface PluginHooks {
  event(input: { event: BusEvent }): Promise<void>;
  'chat.message': Hook<unknown, { message: PromptSettings; parts: readonly MessagePart[] }>;
  'tool.execute.before': Hook<{ tool: string }, { args: unknown }>;
  'tool.execute.after': Hook<{ tool: string; args: unknown }, ToolOutput>;
  'experimental.text.complete': Hook<{ messageID: string }, { text: string }>;
  'experimental.chat.system.transform': Hook<unknown, { system: string[] }>;
  'experimental.chat.messages.transform'(input: unknown, output: { messages: StoredMessage[] }): Promise<void>;
}
