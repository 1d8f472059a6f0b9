tools:
  dotnet: { from: conda-forge dotnet-sdk, version: dotnet --version }

projects:
  console:
    env: { DOTNET_NOLOGO: "1", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1", DOTNET_GENERATE_ASPNET_CERTIFICATE: "false" }
    files:
      App.csproj: |
        <Project Sdk="Microsoft.NET.Sdk">
          <PropertyGroup><OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework></PropertyGroup>
        </Project>
      nuget.config: |
        <configuration><packageSources>
          <clear /><add key="acme" value="https://packages.example.com/v3/index.json" />
        </packageSources></configuration>
      Program.cs: |
        int unused;
        System.Console.WriteLine("App");

recipes:
  dotnet-compile-error:
    batch: 3
    tool: dotnet
    project: console
    files:
      Cart.cs: |
        class Cart { int Total() => prices.Length; }
    run: dotnet build --disable-build-servers
    family: build
    line: "error CS"

  dotnet-sdk-version:
    batch: 4
    tool: dotnet
    project: console
    files:
      src/global.json: { sdk: { version: 8.0.100, rollForward: disable } }
    run: cd src && dotnet build
    family: [config, dependency]
    line: ["compatible .NET SDK was not found", "Requested SDK"]

  dotnet-restore-503:
    batch: 5
    tool: dotnet
    project: console
    setup: sed -i 's#</Project>#<ItemGroup><PackageReference Include="Acme.Money" Version="1.2.0" /></ItemGroup>&#' App.csproj
    stub: { .: 503 }
    run: dotnet restore --disable-build-servers
    family: network
    transient: true
    line: ["NU1301.*Unable to load", "503"]
