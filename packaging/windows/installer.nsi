; The per-user Windows installer. for_windows.py supplies the ${VALUES}.
; Sessions, backups and settings live outside the program's folder, and nothing here touches them.

Target ${TARGET}
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
; Large enough that gmtool.com, which is nearly the same file as gmtool.exe, costs almost nothing.
SetCompressorDictSize 32

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\gmtool"
!define APP_PATH_KEY "Software\Microsoft\Windows\CurrentVersion\App Paths\gmtool.exe"
!define OPEN_WITH_KEY "Software\Classes\Applications\gmtool.exe"
!define EXIT_STILL_RUNNING 3
!define EXIT_OLD_WINDOWS 4

Name "gmtool"
OutFile "${OUTPUT}"
BrandingText "gmtool ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\gmtool"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"
AllowSkipFiles off

VIProductVersion "${NUMERIC_VERSION}"
VIAddVersionKey "ProductName" "gmtool"
VIAddVersionKey "ProductVersion" "${VERSION}"
VIAddVersionKey "FileDescription" "gmtool installer"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "CompanyName" "The gmtool authors"
VIAddVersionKey "LegalCopyright" "${COPYRIGHT}"

!define MUI_ICON "${ARTWORK}\gmtool.ico"
!define MUI_UNICON "${ARTWORK}\gmtool.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${ARTWORK}\installer.bmp"
!define MUI_WELCOMEPAGE_TITLE "Install gmtool ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "gmtool is a companion for the game master at a real table. It works offline.$\r$\n$\r$\n\
  It is installed for you alone, and needs no administrator rights.$\r$\n$\r$\n\
  If you have another version, this one replaces it. Your sessions and backups stay as they are."
!define MUI_FINISHPAGE_TITLE "gmtool is ready"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu."
!define MUI_FINISHPAGE_RUN "$INSTDIR\gmtool.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Start gmtool now"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the gmtool program. Your sessions, backups and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; Windows does not let a running program be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONINFORMATION \
        "gmtool is running. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
      SetErrorLevel ${EXIT_STILL_RUNNING}
      Quit
    ${EndIf}
  ${Loop}
!macroend

; By name, never the whole folder: a GM may have saved a session in it.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "gmtool.exe"
  !insertmacro WaitUntilClosed "gmtool.com"
  Delete "$INSTDIR\gmtool.exe"
  Delete "$INSTDIR\gmtool.com"
  Delete "$INSTDIR\LICENSES.txt"
  RMDir /r "$INSTDIR\${RUNTIME_FOLDER}"
!macroend

!macro RefreshExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
    MessageBox MB_OK|MB_ICONSTOP "gmtool needs a 64-bit Windows 10 or newer." /SD IDOK
    SetErrorLevel ${EXIT_OLD_WINDOWS}
    Quit
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; The shortcut starts the app in this folder, which keeps file dialogs out of the program's own.
  SetOutPath "$PROFILE"
  CreateShortcut "$SMPROGRAMS\gmtool.lnk" "$INSTDIR\gmtool.exe"
  WriteRegStr HKCU "${APP_PATH_KEY}" "" "$INSTDIR\gmtool.exe"

  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "gmtool"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\gmtool.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "Publisher" "The gmtool authors"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1

  ; Listed under Open with. The program that a double click on a .json file starts is left alone.
  WriteRegStr HKCU "${OPEN_WITH_KEY}" "FriendlyAppName" "gmtool"
  WriteRegStr HKCU "${OPEN_WITH_KEY}\SupportedTypes" ".json" ""
  WriteRegStr HKCU "${OPEN_WITH_KEY}\shell\open\command" "" '"$INSTDIR\gmtool.exe" "%1"'
  WriteRegStr HKCU "Software\Classes\gmtool.session" "" "gmtool session"
  WriteRegStr HKCU "Software\Classes\gmtool.session\DefaultIcon" "" "$INSTDIR\gmtool.exe,0"
  WriteRegStr HKCU "Software\Classes\gmtool.session\shell\open\command" "" '"$INSTDIR\gmtool.exe" "%1"'
  WriteRegStr HKCU "Software\Classes\.json\OpenWithProgids" "gmtool.session" ""
  !insertmacro RefreshExplorer
SectionEnd

Section "Uninstall"
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\gmtool.lnk"

  DeleteRegKey HKCU "${APP_PATH_KEY}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  DeleteRegKey HKCU "${OPEN_WITH_KEY}"
  DeleteRegKey HKCU "Software\Classes\gmtool.session"
  DeleteRegValue HKCU "Software\Classes\.json\OpenWithProgids" "gmtool.session"
  !insertmacro RefreshExplorer
SectionEnd
