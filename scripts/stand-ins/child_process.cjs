// commander needs this only for subcommands that are programs of their own, and there are none.
